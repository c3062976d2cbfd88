/** The page is grey, so that its one accent can mean one thing: drift. Amber is kept for scans in trouble. */
export const BASE: string = `
:root {
  color-scheme: light dark;
  --page: #f6f6f4; --panel: #fff; --sunk: #f3f3f1; --line: #e5e5e1; --edge: #c9cac6;
  --ink: #1b1d21; --soft: #646971; --faint: #8e939b;
  --drift: #c9300f; --drift-wash: #fef6f3; --drift-mark: #fcdcd2; --mark: #e6e6e2;
  --warn: #8a5800; --warn-wash: #fdf7e7; --warn-line: #ecd9a4;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111214; --panel: #191b1e; --sunk: #212327; --line: #2a2d32; --edge: #464a52;
    --ink: #e9eaec; --soft: #9da2ab; --faint: #747a84;
    --drift: #ff8062; --drift-wash: #231b1b; --drift-mark: #57271c; --mark: #363a41;
    --warn: #e8b855; --warn-wash: #242015; --warn-line: #4d4020;
  }
}
* { box-sizing: border-box; margin: 0; }
[hidden] { display: none !important; }
body {
  background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 0.875rem/1.5 -apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, "Helvetica Neue", Arial, sans-serif;
  font-variant-numeric: tabular-nums; -webkit-text-size-adjust: 100%;
}
h1 { font-size: 1.625rem; line-height: 1.25; font-weight: 650; letter-spacing: -0.02em; }
h2, h3, b { font-size: inherit; font-weight: 600; }
small { font-size: 0.75rem; font-weight: 400; color: var(--soft); }
code, pre { font-family: var(--mono); font-size: 0.8125rem; unicode-bidi: isolate; }
pre { white-space: pre-wrap; }
p > code { background: var(--sunk); border-radius: 4px; padding: 1px 4px; }
ol, ul { padding: 0; list-style: none; }
a { color: inherit; text-decoration-color: var(--edge); text-underline-offset: 3px; }
a:hover { text-decoration: underline; text-decoration-color: currentColor; }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 2px; border-radius: 4px; }
.quiet { color: var(--soft); }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 10px; min-width: 0; }

button, .button, input, select {
  font: inherit; color: var(--ink); background: var(--panel); border: 1px solid var(--edge); border-radius: 6px;
  padding: 5px 10px; min-height: 34px; max-width: 100%;
}
button, .button { padding: 5px 14px; font-weight: 600; cursor: pointer; text-decoration: none; }
button:hover { background: var(--sunk); }
.primary, .primary:hover { background: var(--ink); border-color: var(--ink); color: var(--panel); }
.primary:hover { opacity: 0.85; text-decoration: none; }
button.plain { border: 0; background: none; padding: 0; font-weight: 400; color: inherit; white-space: nowrap; }
button.plain:hover { color: var(--ink); }
::placeholder { color: var(--soft); opacity: 1; }
summary { cursor: pointer; }

.skip { position: absolute; top: -60px; left: 8px; padding: 8px 12px; background: var(--panel); }
.skip:focus { top: 8px; }
.top, main { padding-inline: max(24px, (100% - 1200px) / 2); }
.top { display: flex; align-items: center; gap: 0 32px; background: var(--panel); border-bottom: 1px solid var(--line); }
.top a { text-decoration: none; white-space: nowrap; }
.brand { display: flex; align-items: center; gap: 8px; min-height: 52px; font-size: 1rem; font-weight: 650; letter-spacing: -0.02em; }
.brand svg { width: 20px; stroke-linecap: round; }
.stone { stroke: var(--drift); stroke-width: 6; }
.grains { stroke: var(--faint); stroke-width: 3; }
.top nav { display: flex; gap: 24px; align-self: stretch; }
.top nav a { display: flex; align-items: center; color: var(--soft); outline-offset: -2px; }
.top nav a:hover { color: var(--ink); }
.top nav [aria-current] { color: var(--ink); box-shadow: 0 1px var(--ink), inset 0 -1px var(--ink); }
.account { margin-left: auto; display: flex; align-items: center; gap: 16px; color: var(--soft); }
main, .narrow, .columns > div { display: grid; grid-template-columns: minmax(0, 1fr); gap: 20px; align-content: start; }
main { padding-block: 28px 56px; }
main:focus-visible { outline: 0; }
.narrow { width: 100%; max-width: 560px; margin: 6vh auto 0; gap: 14px; }
.columns { display: grid; grid-template-columns: minmax(0, 1fr) 360px; gap: 20px; }
.heading { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 12px 24px; }
.heading h1 { margin-right: 4px; }
.heading + .across, .heading + p { margin-top: -8px; }
.crumbs { color: var(--soft); }
main > .crumbs { margin: -6px 0 -14px; }
.crumbs a { text-decoration: none; }
.crumbs a::after { content: "/" / ""; display: inline-block; margin: 0 8px; color: var(--faint); }
`;

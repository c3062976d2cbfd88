export const BLOCKS: string = `
.panel, .tile, .notice { background: var(--panel); border: 1px solid var(--line); border-radius: 10px; }
.panel { overflow: clip; }
.panel > header { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 6px 16px; padding: 14px 20px 10px; }
.panel > header h2 { font-size: 0.9375rem; }
.aside { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 16px; color: var(--soft); font-size: 0.8125rem; }
.body { padding: 16px 20px; }
header + .body { padding-top: 0; }
.body > * + *, .empty > * + *, .warning > * + * { margin-top: 10px; }
.foot, .pager { padding: 10px 20px; border-top: 1px solid var(--line); color: var(--soft); font-size: 0.8125rem; }
.pager { display: flex; justify-content: end; gap: 20px; }
.lead { font-weight: 600; font-size: 0.9375rem; }
.explanation { font-size: 1rem; }
.empty { max-width: 560px; margin: auto; padding: 32px 20px 44px; text-align: center; color: var(--soft); }
.empty .lead { color: var(--ink); }
.empty > a { display: inline-block; }
.notice { padding: 12px 20px; }
.warning { background: var(--warn-wash); border-color: var(--warn-line); }
.warning .lead { color: var(--warn); }
.warning .copyable { background: var(--panel); border-color: var(--warn-line); max-width: 560px; }
.copyable { display: flex; align-items: start; gap: 8px; background: var(--sunk); border: 1px solid var(--line); border-radius: 8px; color: var(--ink); text-align: left; }
.narrow > .copyable { background: var(--panel); }
.copyable pre { flex: 1; min-width: 0; max-height: 22rem; overflow-y: auto; padding: 10px 12px; }
.copyable button { flex: none; margin: 6px 6px 6px 0; min-height: 28px; padding: 2px 10px; font-size: 0.75rem; }

.icon { flex: none; width: 12px; height: 12px; fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round; }
.badge { display: inline-flex; vertical-align: top; min-height: 21px; align-items: center; gap: 6px; font-size: 0.8125rem; white-space: nowrap; color: var(--soft); }
.badge:is(.unapplied, .undecided, .unsettled, .running) { color: var(--ink); }
.badge:is(.drift, .drifted) { color: var(--drift); font-weight: 600; }
.badge:is(.failing, .overdue, .failed) { color: var(--warn); font-weight: 600; }
.tag { display: inline-block; padding: 0 7px; border-radius: 4px; background: var(--sunk); color: var(--soft); font-size: 0.75rem; line-height: 20px; text-decoration: none; box-shadow: inset 0 0 0 1px var(--line); }
.tag.high { background: none; color: var(--ink); font-weight: 600; box-shadow: inset 0 0 0 1px var(--edge); }
.drift .tag.high, .badge.drift + .high { color: var(--drift); box-shadow: inset 0 0 0 1px currentColor; }
.place { display: grid; text-decoration: none; }
.place .path { font-weight: 700; }
tr:is(.flapping, .resolved) .tag.high { color: inherit; font-weight: 400; }
h1 .place code { font-size: 0.9375rem; font-weight: 400; letter-spacing: 0; line-height: 1.7; color: var(--soft); }
h1 .place code:last-child { font-size: 1.375rem; font-weight: 700; letter-spacing: -0.02em; line-height: 1.35; color: var(--ink); }

.facts dt { color: var(--soft); }
.facts:not(.across) > div { display: grid; grid-template-columns: 110px minmax(0, 1fr); gap: 16px; padding: 10px 20px; border-top: 1px solid var(--line); }
.across { display: flex; flex-wrap: wrap; gap: 10px 36px; }
.across dt { font-size: 0.75rem; }
.segments { display: flex; padding: 2px; border-radius: 8px; background: var(--line); font-size: 0.8125rem; }
.segments a { padding: 3px 12px; border-radius: 6px; text-decoration: none; }
.segments [aria-current] { background: var(--panel); font-weight: 600; }

.filters { display: flex; flex-wrap: wrap; gap: 8px; padding: 16px 20px 14px; }
header + search .filters { padding-top: 0; }
.filters [type=search] { flex: 1 1 240px; }
.filters [name=label] { width: 160px; }
.filters .row { width: 100%; }
.fields { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
.fields > * { margin: 0; }
.fields > label { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; }
.fields > label, legend { font-weight: 600; padding: 0; }
.fields :is(input, select) { font-weight: 400; }
fieldset { border: 0; padding: 0; min-width: 0; }
.option { display: flex; align-items: start; gap: 10px; margin-top: 8px; padding: 10px 12px; border: 1px solid var(--line); border-radius: 8px; cursor: pointer; }
.option:has(:checked) { border-color: var(--ink); }
.option input { flex: none; min-height: 21px; accent-color: var(--ink); }

.triage > * { border-top: 1px solid var(--line); }
.triage summary, .offer { display: flex; align-items: baseline; gap: 8px; padding: 10px 20px; font-weight: 600; text-decoration: none; outline-offset: -3px; }
.triage summary:hover, .offer:hover { background: var(--sunk); text-decoration: none; }
.triage summary::after, .offer::after { content: "+" / ""; margin-left: auto; color: var(--soft); font-weight: 400; }
.triage [open] summary::after { content: "−" / ""; }
.offer::after { content: "›" / ""; }
.triage .fields { padding: 4px 20px 16px; }
.decided { padding: 12px 20px; }
.decided form { margin-top: 8px; }
.timeline { padding: 2px 20px 6px 24px; }
.timeline li { position: relative; padding: 0 0 14px 18px; border-left: 1px solid var(--line); }
.timeline li:last-child { border-color: transparent; }
.timeline li::before { content: ""; position: absolute; left: -5px; top: 6px; width: 9px; height: 9px; border: 1.5px solid var(--faint); border-radius: 50%; background: var(--panel); box-sizing: border-box; }
.timeline .drift::before { border-color: var(--drift); border-radius: 1px; background: var(--drift); }
`;

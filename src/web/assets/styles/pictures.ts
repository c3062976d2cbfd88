export const PICTURES: string = `
.tiles { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 20px; }
.tile { display: flex; flex-direction: column; padding: 16px 20px 12px; color: var(--soft); }
.tile h2 { display: flex; align-items: center; gap: 6px; color: var(--ink); }
.tile b { margin-right: 4px; font-size: 2rem; line-height: 1.4; letter-spacing: -0.02em; color: var(--ink); }
.tile.drift :is(h2, b) { color: var(--drift); }
.tile.flapping :is(h2, b) { color: var(--soft); }
.tile > a, .tile li a { text-decoration: none; }
.tile ul { margin-top: 8px; }
.tile li { display: flex; justify-content: space-between; gap: 12px; padding: 5px 0; border-top: 1px solid var(--line); color: var(--ink); }
.trend { margin-top: auto; padding-top: 10px; }
.trend svg { display: block; width: 100%; height: 60px; border-bottom: 1px solid var(--line); fill: var(--edge); }
.trend.drift svg { fill: var(--drift); }
.axis { display: flex; justify-content: space-between; gap: 8px; font-size: 0.75rem; color: var(--soft); }
.trend .axis { margin-top: 4px; }
.share { width: 100%; height: 6px; margin-top: 8px; border-radius: 3px; background: var(--sunk); fill: var(--faint); }

.strip { display: flex; height: 24px; forced-color-adjust: none; }
.strip i { flex: 1; display: flex; align-items: center; justify-content: center; min-width: 0; }
.strip i::before { content: ""; width: 100%; height: 14px; box-sizing: border-box; }
.strip.drift i::before { background: var(--drift); box-shadow: 1px 0 var(--drift); }
.strip.unapplied i::before { height: 8px; background: var(--soft); box-shadow: 1px 0 var(--soft); }
.strip.undecided i::before { width: 70%; height: 12px; border: 1.5px solid var(--soft); border-radius: 2px; }
.strip:not(.flapping) .changed::before { margin-left: 4px; }
.strip.flapping i::before { width: 5px; height: 5px; border-radius: 50%; background: var(--faint); }
.strip.flapping .up::before { translate: 0 -5px; }
.strip.flapping .down::before { translate: 0 5px; }
.strip.strip i.absent::before { width: 100%; height: 1px; border: 0; border-radius: 0; background: var(--line); box-shadow: none; }
.resolved .strip i:not(.absent) { filter: grayscale(1); opacity: 0.4; }
.facts .strip { margin-top: 6px; }
.legend { display: flex; flex-wrap: wrap; gap: 0 28px; padding-block: 6px; font-size: 0.75rem; }
.legend > span { display: flex; align-items: center; gap: 8px; }
.legend .strip { width: 28px; }
.legend .strip.drift i::before { height: 10px; }
`;

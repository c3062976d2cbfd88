/** One stone stays on the sieve, and the grains fall through. Both are strokes on a 20 by 20 grid. */
export const LOGO_PATH = { drift: 'M6 5h8', noise: 'M3 12h0M10 12h0M17 12h0M6.5 17h0M13.5 17h0' };

export const ICON: string = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" stroke-linecap="round">
<path d="${LOGO_PATH.drift}" stroke="#d93a1e" stroke-width="6"/>
<path d="${LOGO_PATH.noise}" stroke="#868b94" stroke-width="3"/>
</svg>`;

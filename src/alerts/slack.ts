import { isObject, type Json } from '../plan/json.ts';
import type { AlertEvent, AlertedFinding, DriftEvent } from './event.ts';

const MAX_FINDINGS = 10;
const MAX_SECTION = 3000;
const MARKERS = { $sensitive: '(secret)', $unknown: '(known after apply)', $absent: '(absent)' };

export interface SlackMessage {
  text: string;
  blocks: object[];
}

export function renderSlack(event: AlertEvent): SlackMessage {
  const [title, ...paragraphs] =
    event.type === 'drift.detected'
      ? describeDrift(event)
      : [`Scans of ${event.workspace} have failed ${event.failures} times in a row`, event.error.message];
  return {
    text: escapeText(title),
    blocks: [{ type: 'header', text: plainText(title, 150) }, ...paragraphs.map(section)],
  };
}

function describeDrift(event: DriftEvent): [string, ...string[]] {
  const shown = event.findings.slice(0, MAX_FINDINGS);
  const footer = [
    event.total > shown.length && `${event.total - shown.length} more not shown.`,
    event.flapping > 0 && `${event.flapping} flapping left out.`,
  ].filter(Boolean);
  return [
    `Drift in ${event.workspace}: ${event.total} ${event.total === 1 ? 'change' : 'changes'}`,
    ...shown.map(describeFinding),
    ...(footer.length > 0 ? [footer.join(' ')] : []),
  ];
}

function describeFinding({ address, path, severity, desired, live }: AlertedFinding): string {
  const where = clip(path ? `${address} ${path}` : address, 500);
  return `${where} (${severity})\nDesired: ${describeValue(desired)}\nLive: ${describeValue(live)}`;
}

function describeValue(value: Json): string {
  const marker = Object.entries(MARKERS).find(([key]) => isObject(value) && value[key] === true);
  return marker?.[1] ?? clip(JSON.stringify(value), 300);
}

function section(text: string): object {
  return { type: 'section', text: plainText(text, MAX_SECTION) };
}

/** Plain text, so that nothing from a plan becomes a link, a mention or formatting. */
function plainText(text: string, limit: number): object {
  return { type: 'plain_text', text: clip(escapeText(text), limit), emoji: false };
}

function escapeText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/\p{Cs}$/u, '')}…`;
}

import { styleText } from 'node:util';
import type { Verdict } from '../../verdict/finding.ts';
import { showValue } from '../../verdict/show-value.ts';
import { byVerdict, HEADINGS, headline, type Reported, resourceName, sidesOf } from './report.ts';

const COLOURS = { drift: 'red', unapplied: 'blue', undecided: 'yellow', flapping: 'gray' } as const satisfies Record<
  Verdict,
  string
>;
const LONGEST_VALUE = 400;

/** A value from a plan must not move the cursor or colour the terminal. */
export function printable(text: string): string {
  return text.replace(
    /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function wrapLines(text: string, width: number): string {
  const end = text.length > width ? text.lastIndexOf(' ', width) : -1;
  return end < 0 ? text : `${text.slice(0, end)}\n${wrapLines(text.slice(end + 1), width)}`;
}

function field(label: string, text: string, wrap: boolean = false): string {
  const width = Math.max(40, Math.min(process.stdout.columns ?? 120, 120) - 14);
  const wrapped = wrap ? wrapLines(text, width) : text;
  return `    ${styleText('dim', label.padEnd(9))} ${printable(wrapped).replaceAll('\n', `\n${' '.repeat(14)}`)}`;
}

export function describeFinding(finding: Reported): string {
  const { path, severity, cause, explanation, fix } = finding;
  const title = [
    styleText('bold', printable(resourceName(finding))),
    printable(path),
    styleText('dim', `(${severity}, ${cause})`),
  ];
  return [
    `  ${title.filter(Boolean).join('  ')}`,
    ...sidesOf(finding).map((side) => field(side, showValue(finding[side], LONGEST_VALUE))),
    field('why', explanation, true),
    field('fix', fix.summary, true),
    ...(fix.code ? [field('', fix.code)] : []),
  ].join('\n');
}

/** Worst last, so that it is what stays on the screen. */
export function terminalReport(findings: Reported[], scope: string): string {
  const sections = byVerdict(findings)
    .filter(([, found]) => found.length > 0)
    .reverse()
    .flatMap(([verdict, found]) => [
      styleText('bold', styleText(COLOURS[verdict], HEADINGS[verdict])),
      ...found.map(describeFinding),
    ]);
  return [...sections, `${styleText('bold', headline(findings))} (${scope})`].join('\n\n');
}

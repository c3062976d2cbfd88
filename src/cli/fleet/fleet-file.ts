// biome-ignore-all lint/suspicious/noTemplateCurlyInString: messages show how a reference is written
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isMap, LineCounter, parseDocument, type YAMLError } from 'yaml';
import type { FieldError } from '../../api/problem.ts';
import { offsetOf, strayAlias } from './positions.ts';
import { type Path, settle } from './values.ts';

export interface FleetFile {
  /** The body of a sync, with its secrets filled in. */
  fleet: Record<string, unknown>;
  /** The service's complaints, each with its line. */
  refusal(errors: FieldError[]): Error;
}

/** The parser's own messages can quote the file, which may hold a secret. */
const SYNTAX_ADVICE: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'is indented with a tab. YAML takes only spaces',
  DUPLICATE_KEY: 'repeats a key',
  MULTIPLE_DOCS: 'starts a second YAML document. Keep everything in one',
  BAD_INDENT: 'is indented wrongly',
  MISSING_CHAR: 'lacks a closing quote or bracket, a comma, or a colon after its key',
  BLOCK_AS_IMPLICIT_KEY: 'or the next is indented wrongly, or has ": " in a value that is not quoted',
  TAG_RESOLVE_FAILED: 'has a YAML tag. Write a secret as ${NAME}, and quote a value that starts with "!"',
};
const ANY_ADVICE = 'is not valid YAML. Check its indentation, and quote values that hold * @ { } [ ] or ": "';
const PASTING_SLIPS: [RegExp, string][] = [
  [/[\0\ufffd]/, 'is not UTF-8. Save the file as UTF-8'],
  [/^```/m, 'is a Markdown fence. Remove it'],
  [/^[ -]*([\w.<-]+: *)?\u00a0/m, 'has a no-break space. Type an ordinary one'],
];
// Generated files reuse one anchor for thousands of workspaces.
const TO_JS = { maxAliasCount: 100_000 };

export async function readFleetFile(file: string, env: NodeJS.ProcessEnv): Promise<FleetFile> {
  const text = legacyHookDecode(
    await readFile(file).catch(({ code }) => {
      throw new Error(code === 'ENOENT' ? `There is no file ${file}.` : `Cannot read ${file} (${code}).`);
    }),
  ).replace(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { merge: true, lineCounter });
  const fail = (faults: [offset: number, message: string][]): Error => {
    const sorted = faults.sort(([a], [b]) => a - b);
    const lines = sorted.map(([offset, message]) => `${file}:${lineCounter.linePos(offset).line}: ${message}.`);
    return new Error(`Nothing was changed.\n${[...new Set(lines)].join('\n')}`);
  };
  const located = (path: Path, message: string): [number, string] => [
    offsetOf(document, path.join('.')),
    `${path.filter((part) => !/^\d+$/.test(`${part}`)).join('.')} ${message}`,
  ];

  for (const [pattern, advice] of PASTING_SLIPS) {
    if (pattern.test(text)) throw fail([[text.search(pattern), `This line ${advice}`]]);
  }
  const [syntax] = [...document.errors, ...document.warnings];
  if (syntax) throw fail([[syntax.pos[0], `This line ${SYNTAX_ADVICE[syntax.code] ?? ANY_ADVICE}`]]);
  const stray = strayAlias(document);
  if (stray !== undefined)
    throw fail([[stray, 'A value that starts with * must be quoted, or name an anchor above it']]);
  if (!isMap(document.contents)) throw fail([[0, 'The file must have the keys workspaces, channels or mute_rules']]);

  const typed = document.toJS(TO_JS);
  const written = parseDocument(text, { merge: true, schema: 'failsafe', logLevel: 'silent' }).toJS(TO_JS);
  const faults: [number, string][] = [];
  const reader = { env, complain: (path: Path, message: string) => void faults.push(located(path, message)) };
  // A section with nothing under it is left alone. To empty one takes an explicit [].
  const sections = Object.keys(written).filter((key) => !key.startsWith('x-') && typed[key] !== null);
  const fleet = Object.fromEntries(sections.map((key) => [key, settle(typed[key], written[key], [key], reader)]));
  if (faults.length > 0) throw fail(faults);
  for (const workspace of Array.isArray(fleet.workspaces) ? fleet.workspaces : []) {
    const source = workspace?.source;
    if (source?.path && typeof source.path === 'string') source.path = resolve(dirname(file), source.path);
  }
  return { fleet, refusal: (errors) => fail(errors.map(({ field, message }) => located(field.split('.'), message))) };
}

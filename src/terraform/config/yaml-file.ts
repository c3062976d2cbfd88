import type { Static, TSchema } from 'typebox';
import Value from 'typebox/value';
import { parseDocument } from 'yaml';
import { ScanFailure } from '../scan-failure.ts';

/** An error names the line or the field, and never quotes a value. */
export function readYaml<T extends TSchema>(
  name: string,
  text: string,
  shape: T,
  schema: 'core' | 'failsafe',
): Static<T> {
  const document = parseDocument(text, { schema, merge: true });
  const [syntax] = document.errors;
  if (syntax) {
    throw new ScanFailure(
      'configuration',
      `${name} is not valid YAML at line ${syntax.linePos?.[0].line} (${syntax.code}).`,
    );
  }
  // Generated files reuse one anchor for hundreds of projects.
  const content: unknown = document.toJS({ maxAliasCount: 10_000 });
  if (Value.Check(shape, content)) return content;
  const problems = [...Value.Errors(shape, content)]
    .filter(({ keyword }) => keyword !== 'additionalProperties')
    .map(({ instancePath, keyword, message }) => {
      const field = instancePath.slice(1).replaceAll('/', '.') || 'the file';
      return `${field} ${keyword === 'boolean' ? 'is not a known field' : message}`;
    });
  throw new ScanFailure('configuration', `${name}: ${problems.join('; ')}.`);
}

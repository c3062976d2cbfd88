import { readFile } from 'node:fs/promises';
import Type from 'typebox';
import Value from 'typebox/value';
import { parseDocument } from 'yaml';
import type { CredentialProfile } from './request.ts';

const Profile = Type.Object(
  {
    command: Type.Array(Type.String(), { minItems: 1 }),
    env: Type.Optional(Type.Record(Type.String(), Type.String())),
    timeout_seconds: Type.Optional(Type.Number({ exclusiveMinimum: 0, maximum: 3600 })),
    cache_seconds: Type.Optional(Type.Number({ minimum: 0 })),
  },
  { additionalProperties: false },
);

const ProfilesFile = Type.Object({ profiles: Type.Record(Type.String(), Profile) }, { additionalProperties: false });

/** Reads the operator's YAML file. An error names the line or the field, and never quotes a value. */
export async function loadCredentialProfiles(file: string): Promise<Map<string, CredentialProfile>> {
  const document = parseDocument(await readFile(file, 'utf8'));
  const [syntax] = document.errors;
  if (syntax) throw new Error(`${file} is not valid YAML at line ${syntax.linePos?.[0].line} (${syntax.code}).`);
  const content: unknown = document.toJS();
  if (!Value.Check(ProfilesFile, content)) {
    const problems = Value.Errors(ProfilesFile, content)
      .filter(({ keyword }) => keyword !== 'additionalProperties')
      .map(({ instancePath, keyword, message }) => {
        const field = instancePath.slice(1).replaceAll('/', '.') || 'the file';
        return `${field} ${keyword === 'boolean' ? 'is not a known field' : message}`;
      });
    throw new Error(`${file}: ${problems.join('; ')}.`);
  }
  return new Map(
    Object.entries(content.profiles).map(([name, profile]) => [
      name,
      {
        name,
        command: profile.command as CredentialProfile['command'],
        env: profile.env ?? {},
        timeoutMs: (profile.timeout_seconds ?? 60) * 1000,
        cacheMs: (profile.cache_seconds ?? 0) * 1000,
      },
    ]),
  );
}

import { readFile } from 'node:fs/promises';
import Type from 'typebox';
import { readYaml } from './config/yaml-file.ts';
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

/** Reads the operator's YAML file. */
export async function loadCredentialProfiles(file: string): Promise<Map<string, CredentialProfile>> {
  const content = readYaml(file, await readFile(file, 'utf8'), ProfilesFile, 'core');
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

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCredentialProfiles } from '../../src/terraform/credential-profiles.ts';
import { httpsServer, repository } from './git-servers.ts';
import { outputOf, sandbox } from './sandbox.ts';

const MAIN = 'variable "a" { default = "" }\noutput "value" { value = var.a }';

async function withProfile(script: string, settings = '') {
  const box = sandbox({ 'app/main.tf': MAIN, '../command': `#!/bin/sh\n${script}\n` });
  box.write({
    '../profiles.yaml': `profiles:\n  prod:\n    command: [${box.root}/command, ${box.root}/count]\n    ${settings}\n`,
  });
  return { ...box, credentialProfile: (await loadCredentialProfiles(join(box.root, 'profiles.yaml'))).get('prod') };
}

test.each([
  ['', ['run1', 'run2']],
  ['cache_seconds: 600', ['run1', 'run1']],
])("runs before each scan, without the workspace's environment (%s)", async (settings, expected) => {
  const { scan, credentialProfile } = await withProfile(
    'echo >> $1; echo "export TF_VAR_a=run$(grep -c "" $1)$STEER"',
    settings,
  );
  const next = async () => outputOf(await scan({ credentialProfile, env: { STEER: 'x', TF_VAR_a: 'stale' } }));
  expect([await next(), await next()]).toEqual(expected);
});

test('takes what aws sts assume-role prints, and counts it as secret', async () => {
  const Credentials = { AccessKeyId: 'planted-id', SecretAccessKey: 'planted-key', SessionToken: 'planted-session' };
  const box = await withProfile(`echo '${JSON.stringify({ Credentials })}'`);
  box.write({
    'app/main.tf':
      'data "local_command" "e" { command = "env" }\noutput "value" { value = data.local_command.e.stdout }',
  });
  const result = await box.scan({ credentialProfile: box.credentialProfile });
  expect(outputOf(result)).toContain('AWS_SESSION_TOKEN=planted-session');
  expect(result.secrets).toEqual(expect.arrayContaining(Object.values(Credentials)));
});

test('gives the token for a fetch', async () => {
  const box = await withProfile(`echo '{"GIT_TOKEN": "planted-token"}'`);
  const { origin, env } = await httpsServer(box.root, 'planted-token');
  const { first } = await repository(box.source, {});
  const source = { type: 'git', url: `${origin}/source`, dir: 'app' } as const;
  expect((await box.scan({ source, env, credentialProfile: box.credentialProfile })).commit).toBe(first);
});

test.each([
  [
    'echo KEY=planted-key; echo "no role for planted-key" >&2; exit 3',
    '',
    /prod failed with exit code 3: no role for \(sensitive\)/,
  ],
  ['echo planted-bare-token', '', /prod printed neither/],
  ['sleep 100', 'timeout_seconds: 0.2', /prod gave no answer in 0.2 s/],
])('a command that does not deliver is a credentials failure: %s', async (script, settings, message) => {
  const { fail, credentialProfile } = await withProfile(script, settings);
  const failure = await fail({ credentialProfile });
  expect(failure).toMatchObject({ kind: 'credentials', message: expect.stringMatching(message) });
  expect(failure.message + failure.log).not.toContain('planted');
});

test.each([
  ['profiles:\n  a:\n    command: aws sts', /profiles.a.command must be array/],
  ['profiles:\n  a:\n    command: [x]\n    timeout: 3', /profiles.a.timeout is not a known field/],
  ['profiles:\n  a: [\n', /not valid YAML at line/],
])('a mistake in the file is named: %j', async (text, message) => {
  const { source } = sandbox({ 'profiles.yaml': text });
  await expect(loadCredentialProfiles(join(source, 'profiles.yaml'))).rejects.toThrow(message);
});

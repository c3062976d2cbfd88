// biome-ignore-all lint/suspicious/noTemplateCurlyInString: fleet files write references that way
import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { readFleetFile } from '../../src/cli/fleet/fleet-file.ts';
import { tempDir } from '../service/modules.ts';
import { type Service, startService } from '../support/service.ts';
import { startWebhook } from '../support/webhook.ts';
import { accessTo, driftsieve, type Env } from './support.ts';

const SAMPLE = readFileSync(new URL('../../examples/fleet.yaml', import.meta.url), 'utf8');
const SECRETS = { GIT_TOKEN: 'hush-git', DATABASE_PASSWORD: 'hush-db', SLACK_WEBHOOK_URL: 'http://127.0.0.1:1/hush' };

let service: Service;
beforeAll(async () => {
  service = await startService({ split: true });
  // Nothing may try to fetch the sample's repository.
  await service.worker.stop();
});
afterAll(() => service.stop());

async function saved(text: string | Buffer) {
  const file = join(await tempDir(), 'fleet.yaml');
  await writeFile(file, text);
  return file;
}
const sync = async (text: string, flags: string[] = [], env: Env = {}) =>
  driftsieve(['sync', await saved(text), ...flags], { ...accessTo(service), ...SECRETS, ...env });
const read = async (text: string | Buffer) => (await readFleetFile(await saved(text), SECRETS)).fleet;
const changes = async () => (await service.api.get('/v1/audit?limit=500')).items;
const names = async (kind: string) => (await service.api.get(`/v1/${kind}`)).items.map(({ name }) => name);

test('a dry run changes nothing, the first run everything, and the second nothing', async () => {
  expect((await sync(SAMPLE, ['--dry-run'])).stdout).toContain('5 to create');
  expect(await names('workspaces')).toEqual([]);
  expect((await sync(SAMPLE)).stdout).toContain('Created 5');
  const database = await service.api.get('/v1/workspaces/database');
  expect(database).toMatchObject({ tool_version: '1.10', schedule: '30m', timeout_seconds: 600 });

  expect((await sync(SAMPLE)).stdout).toBe('Nothing to change: 5 in step with the file.');
  expect(await service.api.get('/v1/workspaces/database')).toEqual(database);
  expect(await changes()).toHaveLength(5);
});

test('a changed secret is updated, and named but never printed', async () => {
  await sync(SAMPLE);
  const webhook = await startWebhook();
  onTestFinished(webhook.stop);
  const env = { DATABASE_PASSWORD: 'hush-new', SLACK_WEBHOOK_URL: `${webhook.url}/hush` };
  for (const flags of [['--dry-run'], ['--dry-run', '--json'], []]) {
    const { stdout, stderr } = await sync(SAMPLE, flags, env);
    expect(stdout).toContain('variables.master_password');
    expect(stdout + stderr).not.toContain('hush');
  }
  expect((await sync(SAMPLE, [], env)).stdout).toContain('Nothing to change');
  expect(await service.api.post('/v1/channels/platform/test')).toMatchObject({ delivered: true });
});

test("a field taken out of the file gets its default back, and an operator's pause stays", async () => {
  await sync(SAMPLE);
  await service.api.post('/v1/workspaces/database/pause');
  const edited = SAMPLE.replace(/^.*(timeout_seconds|min_severity|replicas).*\n/gm, '').replace('2030', '2020');
  expect((await sync(edited)).stdout).toContain('timeout_seconds: 600 → 1800\n    variables.replicas: secret removed');
  expect(await service.api.get('/v1/workspaces/database')).toMatchObject({
    paused: true,
    timeout_seconds: 1800,
    secret_names: { variables: ['master_password'] },
  });
  expect(await service.api.get('/v1/channels/platform')).toMatchObject({ min_severity: 'low' });
  expect(await service.api.get('/v1/mute-rules/cost-tags')).toMatchObject({ expired: true });
});

test('a bad file changes nothing, and each error gives its line', async () => {
  const before = await changes();
  const good = 'workspaces:\n  - name: fine\n    source: {type: push}\n';
  const cases = {
    ':6: workspaces.schedul is not accepted here': '  - name: b\n    source: {type: push}\n    schedul: 1h\n',
    ':4: workspaces.source is required': '  - name: b\n',
    ':4: workspaces.name is given to an earlier entry too': '  - name: fine\n    source: {type: push}\n',
    ':5: mute_rules must have a workspace': 'mute_rules:\n  - {name: r, reason: why}\n',
    ':4: channel is not accepted here': 'channel: []\n',
  };
  for (const [message, rest] of Object.entries(cases)) {
    expect(await sync(good + rest, ['--prune'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(message),
    });
  }
  expect((await sync(SAMPLE.replace('30m', 'often'))).stderr).toContain('fleet.yaml:5: workspaces.schedule must be');
  expect(await changes()).toEqual(before);
});

test('only --prune deletes, and only in the sections that the file has', async () => {
  await sync(SAMPLE);
  const short = 'workspaces:\n  - name: edge\n    source: {type: push}\nchannels:\n';
  expect((await sync(short)).stdout).toContain('? workspace network is not in the file');
  expect((await sync(short, ['--prune', '--dry-run'])).stdout).toContain('2 to delete');
  expect(await names('workspaces')).toHaveLength(3);
  await sync(short, ['--prune']);
  expect([await names('workspaces'), await names('channels')]).toEqual([['edge'], ['platform']]);
  await sync('channels: []\nmute_rules: []\n', ['--prune']);
  expect([await names('channels'), await names('mute-rules')]).toEqual([[], []]);
});

test.each([
  ['CRLF and a byte-order mark', `\ufeff${SAMPLE.replaceAll('\n', '\r\n')}`],
  ['CR', SAMPLE.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${SAMPLE}`, 'utf16le')],
  ['a space in a time', SAMPLE.replace('31T00', '31 00')],
  ['a quoted number and yes for true', SAMPLE.replace('600', '"600"').replace('true', 'yes')],
])('a file with %s reads the same', async (_, text) => {
  expect(await read(text)).toEqual(await read(SAMPLE));
});

test('text stays as it was written, variables keep their types, and paths start at the file', async () => {
  const file = await saved(
    'workspaces:\n- name: 007\n  source: {type: path, path: infra}\n  env: {A: 1.0, B: "$${x}"}\n  variables: {n: 2, v: 1.10, on: true}\n',
  );
  expect((await readFleetFile(file, {})).fleet.workspaces).toEqual([
    {
      name: '007',
      source: { type: 'path', path: join(file, '../infra') },
      env: { A: '1.0', B: '${x}' },
      variables: { n: 2, v: '1.10', on: true },
    },
  ]);
});

test.each([
  ['${GIT_TOKEN}', '${UNSET}', ':10: workspaces.git_credentials.token needs the environment variable UNSET'],
  ['${GIT_TOKEN}', 'hush-literal', ':10: workspaces.git_credentials.token must name an environment variable'],
  ['${DATABASE_PASSWORD}', '$DATABASE_PASSWORD', ':31: workspaces.variables.master_password must name'],
  ['dir: network', 'dir: ${GIT_TOKEN}', ':18: workspaces.source.dir can be read back by any viewer'],
  ['schedule: 1d', 'schedule:', ':36: workspaces.schedule has no value'],
  ['aws_*', '*_bucket', ':49: A value that starts with * must be quoted'],
  ['  schedule: 30m', '\tschedule: 30m', ':5: This line is indented with a tab'],
  ['tool: tofu', 'tool:\u00a0tofu', ':26: This line has a no-break space'],
])('%s written as %s is refused at its line', async (right, wrong, expected) => {
  const { message } = await read(SAMPLE.replace(right, () => wrong)).catch((error) => error);
  expect(message).toContain(expected);
  expect(message).not.toContain('hush');
});

import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sized } from '../support/plans.ts';
import { type Client, type Service, startService, waitFor } from '../support/service.ts';
import { repository } from '../terraform/git-servers.ts';
import { sandbox } from '../terraform/sandbox.ts';
import { heldModule } from './modules.ts';

let service: Service;
let api: Client;
beforeAll(async () => {
  service = await startService();
  api = service.api;
});
afterAll(() => service.stop());

const report = (name: string, status: string, more = {}) =>
  api.post(`/v1/workspaces/${name}/applies`, { status, ...more });
const latestEnded = async (name: string) => api.waitForScan((await api.scans(name))[0].id);

test('an apply from a branch makes its changes unapplied, until the merge resolves them', async () => {
  const box = sandbox();
  const code = (size: number) => ({
    'app/main.tf': `terraform {\n backend "local" { path = "${join(box.root, 'state')}" }\n}\nresource "terraform_data" "a" { input = ${size} }`,
    '.gitignore': '.terraform*',
  });
  const repo = await repository(box.source, code(1));
  await box.apply();
  await api.post('/v1/workspaces', {
    name: 'branch',
    source: { type: 'git', url: repo.url, ref: 'main', dir: 'app' },
    schedule: null,
  });
  await api.scan('branch');

  await repo.git('checkout', '-b', 'feature');
  await report('branch', 'started', { commit: await repo.commit(code(2)) });
  await api.scan('branch');
  await box.apply();
  await report('branch', 'succeeded');
  expect(await latestEnded('branch')).toMatchObject({ trigger: 'apply', after_apply: false, commit: repo.first });
  expect(await api.findings('branch')).toMatchObject([{ verdict: 'unapplied', cause: 'applied_elsewhere', live: 2 }]);

  await repo.git('branch', '--force', 'main');
  await api.scan('branch');
  expect(await api.findings('branch')).toEqual([]);
});

test('a scheduled scan gives way to an apply, and runs when that ends', async () => {
  const module = await heldModule();
  await api.post('/v1/workspaces', { name: 'overlap', source: module.source, schedule: '7d' });
  await module.reached();
  await report('overlap', 'started', { targets: ['a.b'] });
  await module.left();
  expect(await api.scans('overlap')).toMatchObject([{ status: 'queued' }, { status: 'cancelled' }]);

  module.open();
  expect(await report('overlap', 'succeeded')).toMatchObject({ targets: ['a.b'] });
  await waitFor('the scan', async () => (await api.scans('overlap'))[0].status === 'succeeded');
  expect(await api.scans('overlap')).toMatchObject([{ trigger: 'apply', after_apply: false }, {}]);
});

test('plans made while an apply runs confirm nothing', async () => {
  await api.post('/v1/workspaces', { name: 'held', source: { type: 'push' }, confirm_scans: 2 });
  await report('held', 'started');
  for (const plan of [sized(2), sized(2), sized(2)]) await api.push('held', plan);
  expect(await api.findings('held')).toMatchObject([{ verdict: 'drift', persistent: false }]);
  await report('held', 'failed');
  await api.push('held', sized(2));
  expect(await api.findings('held')).toMatchObject([{ verdict: 'drift', persistent: true }]);
});

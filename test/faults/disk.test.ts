import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { planOf } from '../support/plans.ts';
import { type Client, createClient, MAIN, type Process, startProcess, waitFor } from '../support/service.ts';
import { plainModule } from './modules.ts';
import { TOKEN } from './rig.ts';
import { type Disks, smallDisks } from './small-disks.ts';

let root: string;
let disks: Disks;
let service: Process;
let api: Client;
beforeAll(async () => {
  // A short path keeps the database's socket inside it.
  root = await mkdtemp('/tmp/driftsieve-disk-');
  await chmod(root, 0o711);
  disks = await smallDisks(`${root}/data`);
  const env = { DRIFTSIEVE_DATA_DIR: `${root}/data`, DRIFTSIEVE_ADMIN_TOKEN: TOKEN, DRIFTSIEVE_RETRY_DELAY: '1s' };
  service = await startProcess('serve', { ...env, ...disks.env }, [], MAIN, disks.wrapper);
  api = createClient(service.url, TOKEN);
});
afterAll(async () => {
  await service?.stop();
  await rm(root, { recursive: true, force: true });
});

test("a worker's full disk fails the scan by name, and a retry succeeds once there is room", async () => {
  await api.post('/v1/workspaces', { name: 'scanned', source: await plainModule(root), schedule: null });
  const cached = `/proc/${service.pid}/root${root}/data/terraform/repositories/old`;
  await mkdir(cached, { recursive: true });
  await writeFile(`${cached}/pack`, 'objects');
  const makeRoom = await disks.fill('terraform', service.pid);
  expect(await api.scan('scanned')).toMatchObject({
    status: 'failed',
    error: { message: expect.stringContaining(disks.complaint) },
  });
  // The caches are emptied only when the disk that is full is the worker's own.
  if (disks.real) expect(existsSync(cached)).toBe(false);
  await makeRoom();
  await expect.poll(() => api.get('/v1/workspaces/scanned')).toMatchObject({ health: 'clean' });
  expect((await api.scans('scanned'))[0]).toMatchObject({ trigger: 'retry', status: 'succeeded' });
});

test("the database's full disk refuses a push by name and keeps no part of it, and takes it once there is room", async () => {
  await api.post('/v1/workspaces', { name: 'pushed', source: { type: 'push' } });
  const resource = (_: unknown, n: number) => ({ name: `r${n}`, desired: { size: 1 }, live: { size: n + 2 } });
  const plan = planOf(Array.from({ length: 300 }, resource));
  const push = () => api.request('POST', '/v1/workspaces/pushed/plans', plan, { 'idempotency-key': 'run 1' });

  const makeRoom = await disks.fill('postgres', service.pid);
  expect(await push()).toMatchObject({ status: 503, body: { detail: "The database's disk is full." } });
  await makeRoom();
  await waitFor('the push to be taken', async () => (await push()).status === 201);
  expect(await api.scans('pushed')).toHaveLength(1);
  expect(await api.findings('pushed')).toHaveLength(300);
  expect(await api.scan('scanned')).toMatchObject({ status: 'succeeded' });
});

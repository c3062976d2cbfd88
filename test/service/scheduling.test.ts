import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Client, type Service, startService, waitFor } from '../support/service.ts';
import { heldModule, moduleOf } from './modules.ts';

describe.each(['postgres', 'redis'] as const)('two workers on the %s queue', (queue) => {
  let service: Service;
  let api: Client;
  beforeAll(async () => {
    const env = { DRIFTSIEVE_CONCURRENCY: '1', DRIFTSIEVE_WORKER_LABELS: 'pool=one', DRIFTSIEVE_LEASE: '10m' };
    service = await startService({ queue, env });
    await service.start('worker', { DRIFTSIEVE_CONCURRENCY: '4', DRIFTSIEVE_WORKER_LABELS: 'pool=many' });
    api = service.api;
  });
  afterAll(() => service.stop());

  const register = (name: string, pool: string, settings: object) =>
    api.post('/v1/workspaces', { name, schedule: null, labels: { pool }, ...settings });
  const ask = async (name: string) => (await api.post(`/v1/workspaces/${name}/scans`)).id;
  const statusOf = async (id: string) => (await api.get(`/v1/scans/${id}`)).status;
  const quick = () => moduleOf('output "a" { value = 1 }');

  test('a scan waits until a worker takes its labels', async () => {
    const { source } = await quick();
    await register('unserved', 'none', { source });
    await register('served', 'many', { source });
    const id = await ask('unserved');
    await api.scan('served');
    expect(await statusOf(id)).toBe('queued');
    await api.patch('/v1/workspaces/unserved', { labels: { pool: 'one' } });
    expect(await api.waitForScan(id)).toMatchObject({ status: 'succeeded' });
    expect((await api.get('/v1/workers')).items).toMatchObject([
      { concurrency: 1, labels: { required: { pool: 'one' } } },
      { concurrency: 4 },
    ]);
  });

  test('a full worker takes a requested scan before scheduled ones, and a cancel frees it', async () => {
    const [held, { source }] = [await heldModule(), await quick()];
    await register('blocker', 'one', { source: held.source });
    const blocker = await ask('blocker');
    await held.reached();

    const scheduled = [];
    for (const name of ['yearly', 'dropped']) {
      await register(name, 'one', { source, schedule: '0 0 29 2 *' });
      scheduled.push(await waitFor('the first scan', async () => (await api.scans(name))[0]?.id));
    }
    await register('urgent', 'one', { source });
    const urgent = await ask('urgent');
    await api.post(`/v1/scans/${scheduled[1]}/cancel`);
    expect(await api.post(`/v1/scans/${blocker}/cancel`)).toMatchObject({ status: 'cancelled' });
    await held.left();

    const [first, second] = await Promise.all([api.waitForScan(urgent), api.waitForScan(scheduled[0])]);
    expect(first.finished_at <= second.started_at).toBe(true);
    expect(await api.scans('dropped')).toMatchObject([{ status: 'cancelled', started_at: null }]);
    expect(await api.get('/v1/workspaces/blocker')).toMatchObject({ health: 'unscanned', consecutive_failures: 0 });
    expect((await api.request('POST', `/v1/scans/${urgent}/cancel`)).status).toBe(409);
    held.open();
    expect(await api.scan('blocker')).toMatchObject({ status: 'succeeded' });
  });

  test("a group's limit holds across workers, and holds up nobody else", async () => {
    const [held, { source }] = [await heldModule(), await quick()];
    const names = ['g1', 'g2', 'g3', 'g4'];
    for (const name of names)
      await register(name, name === 'g1' ? 'one' : 'many', { source: held.source, concurrency_group: 'account' });
    await register('outside', 'many', { source });
    const ids = await Promise.all(names.map(ask));
    const running = async () => (await Promise.all(ids.map(statusOf))).filter((status) => status === 'running').length;
    await held.reached();
    await api.scan('outside');
    expect(await running()).toBe(1);

    await api.request('PUT', '/v1/groups/account', { max_scans: 2 });
    await expect.poll(held.waiting).toBe(2);
    expect((await api.get('/v1/groups')).items).toEqual([{ name: 'account', max_scans: 2, running: 2, workspaces: 4 }]);
    held.open();
    const scans = await Promise.all(ids.map((id) => api.waitForScan(id, ['succeeded'])));
    const during = (time: string) => scans.filter((scan) => scan.started_at <= time && time < scan.finished_at).length;
    expect(Math.max(...scans.map((scan) => during(scan.started_at)))).toBe(2);
  });
});

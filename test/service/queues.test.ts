import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { queryOnce } from '../support/postgres.ts';
import { type Client, type Process, type Service, startService, waitFor } from '../support/service.ts';
import { heldModule, moduleOf } from './modules.ts';

describe.each(['postgres', 'redis'] as const)('api and worker apart, on the %s queue', (queue) => {
  let service: Service;
  let api: Client;
  let worker: Process;
  beforeAll(async () => {
    service = await startService({ queue, split: true, env: { DRIFTSIEVE_WORKER_PORT: '0' } });
    ({ api, worker } = service);
  });
  afterAll(() => service.stop());

  const sql = (text: string) => queryOnce(service.databaseUrl, text);
  async function startHeldScan(name: string) {
    const module = await heldModule();
    await api.post('/v1/workspaces', { name, source: module.source, schedule: null });
    const { id } = await api.post(`/v1/workspaces/${name}/scans`);
    await module.reached();
    return { module, id };
  }

  test('a worker answers health checks and nothing else', async () => {
    expect((await fetch(`${worker.url}/readyz`)).status).toBe(200);
    expect((await fetch(`${worker.url}/v1/workspaces`)).status).toBe(404);
  });

  test('a cron line scans again and again, until the workspace is paused', async () => {
    const { source } = await moduleOf('output "a" { value = 1 }');
    await api.post('/v1/workspaces', { name: 'cron', source, schedule: '* * * * * *' });
    const succeeded = async () => (await api.scans('cron')).filter(({ status }) => status === 'succeeded');
    await waitFor('two scans', async () => (await succeeded()).length >= 2);
    expect((await succeeded())[0].trigger).toBe('schedule');
    await api.post('/v1/workspaces/cron/pause');
    expect((await api.scans('cron')).map(({ status }) => status)).not.toContain('queued');
  });

  test('requests during a scan share one waiting scan, which starts only afterwards', async () => {
    const { module, id } = await startHeldScan('busy');
    const asked = await Promise.all([1, 2, 3].map(() => api.post('/v1/workspaces/busy/scans')));
    expect(asked).toMatchObject(Array(3).fill({ id: asked[0].id, status: 'queued' }));
    module.open();
    const [first, second] = await Promise.all([api.waitForScan(id), api.waitForScan(asked[0].id)]);
    expect([first.status, second.status]).toEqual(['succeeded', 'succeeded']);
    expect(second.started_at >= first.finished_at).toBe(true);
  });

  test('a scan outlives a worker that is stopped and then one that is killed', async () => {
    const { module, id } = await startHeldScan('survives');
    expect(await worker.stop()).toBe(0);
    await module.left();
    expect(await api.get(`/v1/scans/${id}`)).toMatchObject({ status: 'queued' });

    worker = await service.start('worker');
    await module.reached();
    await worker.stop('SIGKILL');
    await sql(`update scans set lease_until = now() where id = ${id}`);
    module.open();
    worker = await service.start('worker');
    expect(await api.waitForScan(id)).toMatchObject({ status: 'succeeded' });
    expect(await api.scans('survives')).toHaveLength(1);
  });

  if (queue === 'postgres') {
    test('an attempt that has lost its scan records nothing, and a scan that keeps losing its worker fails', async () => {
      const { module, id } = await startHeldScan('fenced');
      await sql(`update scans set attempt = attempt + 1, leases_lost = 2, lease_until = now() where id = ${id}`);
      module.open();
      expect(await api.waitForScan(id)).toMatchObject({
        status: 'failed',
        error: { message: expect.stringContaining('3 times') },
      });
      expect(await api.get('/v1/workspaces/fenced')).toMatchObject({ last_success_at: null });
    });
  }

  if (queue === 'redis') {
    test('a scan asked for while Redis is down runs once it is back, empty', async () => {
      await service.redis.stop();
      await expect.poll(async () => (await api.request('GET', '/readyz')).body.detail).toContain('queue');
      const { source } = await moduleOf('output "a" { value = 1 }');
      await api.post('/v1/workspaces', { name: 'outage', source, schedule: null });
      const { id } = await api.post('/v1/workspaces/outage/scans');
      await service.redis.start();
      expect(await api.waitForScan(id)).toMatchObject({ status: 'succeeded' });
    });

    test('a job lost from Redis is queued again, and a worker given time finishes its scan before it stops', async () => {
      await worker.stop('SIGKILL');
      const module = await heldModule();
      await api.post('/v1/workspaces', { name: 'wiped', source: module.source, schedule: null });
      const { id } = await api.post('/v1/workspaces/wiped/scans');
      await expect
        .poll(() => sql(`select 1 from scans where id = ${id} and dispatched_at is not null`))
        .toHaveLength(1);
      await service.redis.wipe();
      await sql(`update scans set dispatched_at = now() - interval '1 minute' where id = ${id}`);
      worker = await service.start('worker', { DRIFTSIEVE_DRAIN: '2m' });
      await module.reached();

      const exited = worker.stop();
      await waitFor('the worker to begin stopping', () => worker.output().includes('Stopping'));
      module.open();
      expect(await exited).toBe(0);
      expect(await api.get(`/v1/scans/${id}`)).toMatchObject({ status: 'succeeded' });
    });
  }
});

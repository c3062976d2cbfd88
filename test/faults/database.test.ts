import { afterAll, beforeAll, expect, test } from 'vitest';
import { sized } from '../support/plans.ts';
import { checkNoProcessLeft, checkReady } from './checks.ts';
import { holdPlan } from './holds.ts';
import { type FilesModule, filesModule } from './modules.ts';
import { type Rig, startRig } from './rig.ts';

let rig: Rig;
let files: FilesModule;
beforeAll(async () => {
  const env = { DRIFTSIEVE_DATABASE_TIMEOUT: '1s', DRIFTSIEVE_DRAIN: '0s' };
  rig = await startRig({ queue: 'postgres', apis: 1, workers: 1, env });
  files = await filesModule(rig.root, 1);
  await rig.register('held', files.held);
  await rig.register('pushed', { source: { type: 'push' } });
});
afterAll(() => rig.stop());

const OUTAGES = {
  stopped: [() => rig.postgres.stop(), () => rig.postgres.start()],
  frozen: [() => rig.postgres.signal('SIGSTOP'), () => rig.postgres.signal('SIGCONT')],
};

test.each(['stopped', 'frozen'] as const)(
  'a %s database is named in answers and logs, and a plan made meanwhile is stored once it is back',
  async (kind) => {
    const [begin, end] = OUTAGES[kind];
    const [{ client }] = rig.apis;
    const { id, worker, release } = await holdPlan(rig, 'held', files.gate);
    const logged = worker.process.output().length;
    await begin();
    try {
      release();
      const answers = await Promise.all([
        client.request('GET', '/v1/findings'),
        client.request('POST', '/v1/workspaces/pushed/plans', sized(2)),
        client.request('GET', '/readyz'),
        worker.client.request('GET', '/readyz'),
      ]);
      for (const { status, headers, body } of answers) {
        expect([status, headers.get('retry-after')]).toEqual([503, '5']);
        expect(body.detail).toContain('The database cannot be reached');
      }
      expect((await client.request('GET', '/healthz')).status).toBe(200);
      await expect.poll(() => worker.process.output().slice(logged)).toContain('A result is waiting for the database');
    } finally {
      await end();
    }

    await checkReady(rig);
    expect(await rig.ended(id)).toMatchObject({ status: 'succeeded' });
    expect(await rig.sql(`select attempt from scans where id = ${id}`)).toEqual([{ attempt: 1 }]);
    expect(await rig.push('pushed', sized(2), kind)).toMatchObject({ status: 'succeeded' });
  },
);

test('SIGTERM ends every process, and Terraform with it, while the database is down', async () => {
  const { release } = await holdPlan(rig, 'held', files.gate);
  await rig.postgres.stop();
  expect(await Promise.all(rig.nodes.map((node) => node.process.stop()))).toEqual([0, 0]);
  await checkNoProcessLeft(rig);
  release();
});

import { afterAll, beforeAll, expect, test } from 'vitest';
import { waitFor } from '../support/client.ts';
import { sized } from '../support/plans.ts';
import { COMMIT_LOCKS, COMMIT_POINTS, holdCommit, holdPlan } from './holds.ts';
import { filesModule, plainModule } from './modules.ts';
import { type Rig, startRig } from './rig.ts';

let rig: Rig;
beforeAll(async () => {
  // No timeout comes to the rescue in these tests.
  const env = { DRIFTSIEVE_DATABASE_TIMEOUT: '10m', DRIFTSIEVE_DRAIN: '10m' };
  rig = await startRig({ queue: 'redis', apis: 2, workers: 2, env });
  await rig.sql(COMMIT_LOCKS);
  await rig.ask('POST', '/v1/channels', { name: 'all', type: 'webhook', url: rig.hook.url });
});
afterAll(() => rig.stop());

const source = { type: 'push' };
const scansOf = async (name: string) => (await rig.ask('GET', `/v1/workspaces/${name}/scans`)).items;

test.each(COMMIT_POINTS)('a push whose API process dies %s counts once when it is retried', async (point) => {
  const name = point.replaceAll(' ', '-');
  await rig.register(name, { source });
  const [plan, [first, second]] = [sized(2), rig.apis];
  const push = ({ client }: typeof first) =>
    client.request('POST', `/v1/workspaces/${name}/plans`, plan, { 'idempotency-key': 'run 1' });

  const commit = await holdCommit(rig, name, point);
  const cutOff = push(first).catch(() => 'no answer');
  await commit.reached();
  await first.kill();
  expect(await cutOff).toBe('no answer');
  const retried = push(second);
  await commit.release();
  await first.start();

  const { status, body } = await retried;
  expect(status).toBe(201);
  expect((await push(first)).body).toEqual(body);
  expect(await scansOf(name)).toMatchObject([{ id: body.id }]);
  expect(await rig.sql(`select type from deliveries where workspace = '${name}'`)).toEqual([
    { type: 'drift.detected' },
  ]);
  await expect.poll(() => rig.hook.messages().filter(({ workspace }) => workspace === name)).toHaveLength(1);
});

test('a worker that freezes mid-commit stops no schedule, and no other scan from being recovered', async () => {
  const [files, plain] = await Promise.all([filesModule(rig.root, 1), plainModule(rig.root)]);
  await rig.register('frozen', files.held);
  const { id, worker, release } = await holdPlan(rig, 'frozen', files.gate);
  const commit = await holdCommit(rig, 'frozen', 'among its writes');
  release();
  await commit.reached();
  worker.signal('SIGSTOP');
  await commit.release();
  await expect.poll(() => rig.sql(`select from scans where id = ${id} and lease_until < now()`)).toHaveLength(1);

  await rig.register('abandoned', { source: plain });
  const [abandoned] = await rig.sql(`insert into scans (workspace_id, status, trigger, attempt, run_after, lease_until)
    select id, 'running', 'manual', 1, now(), now() from workspaces where name = 'abandoned' returning id`);
  await rig.register('scheduled', { source: plain, schedule: '1s' });
  expect(await rig.ended(abandoned.id)).toMatchObject({ status: 'succeeded' });
  await waitFor('two scheduled scans', async () => (await scansOf('scheduled')).at(-2)?.status === 'succeeded');
  await rig.ask('POST', '/v1/workspaces/scheduled/pause');

  worker.signal('SIGCONT');
  expect(await rig.ended(id)).toMatchObject({ status: 'succeeded' });
  expect(await scansOf('frozen')).toHaveLength(1);
});

test('on SIGTERM an API process takes no new request, and finishes the push that it has', async () => {
  await rig.register('drained', { source });
  const [{ client, process: api }] = rig.apis;
  const commit = await holdCommit(rig, 'drained', 'among its writes');
  const pushed = client.push('drained', sized(2));
  await commit.reached();
  const exited = api.stop();
  await expect.poll(() => client.get('/readyz').catch(() => 'refused')).toBe('refused');
  await commit.release();
  expect(await pushed).toMatchObject({ status: 'succeeded' });
  expect(await exited).toBe(0);
});

import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import type { Reorder } from '../../examples/stand-ins/shuffle.ts';
import { waitFor } from '../support/client.ts';
import { type COMMIT_POINTS, holdCommit, holdPlan } from './holds.ts';
import { HELD, type Load } from './load.ts';
import type { FilesModule } from './modules.ts';
import type { Rig } from './rig.ts';

export interface Scene {
  rig: Rig;
  files: FilesModule;
  load: Pick<Load, 'accepted'>;
  shuffle: Reorder;
}

/** Breaks something, and ends once it has been put back. */
export type Fault = (scene: Scene) => Promise<unknown>;

/** A scan that has new drift to tell, stopped inside its provider. */
async function midPlan({ rig, files, load }: Scene) {
  await files.drift();
  const plan = await holdPlan(rig, HELD, files.gate);
  load.accepted.add(plan.id);
  return plan;
}

async function midCommit(scene: Scene, point: (typeof COMMIT_POINTS)[number]) {
  const plan = await midPlan(scene);
  const commit = await holdCommit(scene.rig, HELD, point);
  plan.release();
  await commit.reached();
  return { ...plan, release: commit.release };
}

async function killMidCommit(scene: Scene, point: (typeof COMMIT_POINTS)[number]) {
  const { id, worker, release } = await midCommit(scene, point);
  await worker.kill();
  await release();
  await Promise.all([scene.rig.ended(id), worker.start()]);
}

const outage = ({ shuffle }: Scene) => sleep(shuffle([200, 1000, 2500])[0]);

/** Those of every run. */
export const BASIC: Record<string, Fault> = {
  async 'kill a worker mid-plan'(scene) {
    const { id, worker, processes, release } = await midPlan(scene);
    expect(processes().join()).toContain('terraform-provider-local');
    await worker.kill();
    await expect.poll(processes).toEqual([]);
    release();
    await Promise.all([scene.rig.ended(id), worker.start()]);
  },
  'kill a worker mid-commit': (scene) => killMidCommit(scene, 'among its writes'),
  async 'freeze a worker mid-plan'(scene) {
    const { id, worker, processes, release } = await midPlan(scene);
    worker.signal('SIGSTOP');
    // Its plan ends meanwhile, so it wakes up with a result that it must not record.
    release();
    const scan = await scene.rig.ended(id);
    worker.signal('SIGCONT');
    await expect.poll(processes).toEqual([]);
    expect(await scene.rig.ask('GET', `/v1/scans/${id}`)).toEqual(scan);
  },
  async 'restart Postgres'(scene) {
    await scene.rig.postgres.stop();
    await outage(scene);
    await scene.rig.postgres.start();
  },
  async 'fail the webhook'({ rig: { hook }, shuffle }) {
    const failures = shuffle([{ status: 500 }, { status: 503 }, { status: 429, headers: { 'retry-after': '1' } }]);
    hook.answerWith(failures[0], { status: 200 }, failures[1]);
  },
};

export const OF_REDIS: Record<string, Fault> = {
  async 'restart Redis'(scene) {
    await scene.rig.redis.stop();
    await outage(scene);
    await scene.rig.redis.start();
  },
  async 'wipe Redis'({ rig }) {
    for (let wipes = 0; wipes < 5; wipes++) await sleep(100).then(rig.redis.wipe);
  },
};

/** Those that only the full run has time for. */
export const SLOW: Record<string, Fault> = {
  'kill a worker in COMMIT': (scene) => killMidCommit(scene, 'in COMMIT'),
  async 'freeze a worker mid-commit'(scene) {
    const { id, worker, release } = await midCommit(scene, 'among its writes');
    worker.signal('SIGSTOP');
    await release();
    await scene.rig.ended(id);
    worker.signal('SIGCONT');
  },
  async 'kill an API process'(scene) {
    const [api] = scene.shuffle(scene.rig.apis);
    await outage(scene);
    await api.kill();
    await api.start();
  },
  async 'kill Postgres'({ rig }) {
    const startTime = async () => (await rig.sql('select pg_postmaster_start_time()::text as at'))[0].at;
    const before = await startTime();
    await rig.postgres.crash();
    await waitFor('Postgres to recover', async () => (await startTime().catch(() => before)) !== before);
  },
  async 'freeze Postgres'({ rig }) {
    await rig.postgres.signal('SIGSTOP');
    await sleep(5000);
    await rig.postgres.signal('SIGCONT');
  },
  async 'hang the webhook'({ rig }) {
    rig.hook.answerWith({ status: 0 });
  },
};

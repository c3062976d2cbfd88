import { expect, onTestFailed, onTestFinished } from 'vitest';
import { seededShuffle } from '../../examples/stand-ins/shuffle.ts';
import { checkAlerts, checkNoProcessLeft, checkReady, checkScans, checkSchedulesGoOn } from './checks.ts';
import { BASIC, OF_REDIS, SLOW } from './faults.ts';
import { COMMIT_LOCKS } from './holds.ts';
import { createLoad, HELD, ON_DEMAND, PUSHED, registerFleet, SCHEDULED } from './load.ts';
import { filesModule, plainModule } from './modules.ts';
import { startRig } from './rig.ts';

export const QUICK_SCANS = 50;
export const SEED = Number(process.env.DRIFTSIEVE_FAULT_SEED || 1);
const SCANS_A_ROUND = 350;

/** Runs at least `scans` scans while one fault follows another. The seed gives the order, the pauses and the outages' lengths. */
export async function runStorm(queue: 'redis' | 'postgres', scans: number) {
  const began = Date.now();
  const shuffle = seededShuffle(SEED);
  const kinds = { ...BASIC, ...(queue === 'redis' && OF_REDIS), ...(scans > QUICK_SCANS && SLOW) };
  const rounds = Math.ceil(scans / SCANS_A_ROUND);
  const faults = Array.from({ length: rounds }, () => shuffle(Object.entries(kinds))).flat();

  const rig = await startRig({ queue, apis: 2, workers: 3 });
  onTestFinished(rig.stop);
  const timeline: string[] = [];
  onTestFailed(() =>
    console.error(
      `${timeline.join('\n')}\n${rig
        .logs()
        .match(/^{"level":[456].*/gm)
        ?.join('\n')}`,
    ),
  );
  const [files, plain] = await Promise.all([filesModule(rig.root, 5 * rounds), plainModule(rig.root)]);
  await rig.sql(COMMIT_LOCKS);
  await registerFleet(rig, files, plain);

  const load = createLoad(rig, seededShuffle(SEED + 1));
  const lanes = ON_DEMAND.length + PUSHED.length;
  const missing = async () => scans - (await rig.sql(`select id from scans where status = 'succeeded'`)).length;
  for (const [index, [name, fault]] of faults.entries()) {
    timeline.push(`${Date.now()} ${name}`);
    const share = Math.max(1, Math.round((await missing()) / (faults.length - index) / (lanes + 1)));
    const both = [fault({ rig, files, load, shuffle }), load.run(share)];
    // A fault that outlived a failed run could start a process that nothing stops.
    await Promise.allSettled(both);
    await Promise.all(both);
  }
  timeline.push(`${Date.now()} no more faults`);
  // This also lets every workspace see the last of the drift.
  await load.run(Math.max(1, Math.ceil((await missing()) / lanes)));

  await checkSchedulesGoOn(rig);
  for (const name of SCHEDULED) await rig.ask('PATCH', `/v1/workspaces/${name}`, { schedule: null });
  const counts = await checkScans(rig, load);
  expect(await missing()).toBeLessThanOrEqual(0);
  const alerts = await checkAlerts(rig, load, files, [HELD, 'scheduled-files', 'asked-files']);
  expect(rig.hook.requests.filter(({ status }) => status >= 400)).toHaveLength(2 * rounds);
  expect(rig.logs().match(/.*(deadlock|internal error).*/g)).toBeNull();
  await checkNoProcessLeft(rig);
  await checkReady(rig);
  expect(await Promise.all(rig.nodes.map((node) => node.process.stop()))).toEqual(rig.nodes.map(() => 0));

  const seconds = Math.round((Date.now() - began) / 1000);
  console.log(`${queue}, seed ${SEED}: ${faults.length} faults, ${alerts} alerts, ${seconds} s, scans:`, counts);
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Reorder } from '../../examples/stand-ins/shuffle.ts';
import { waitFor } from '../support/client.ts';
import { planOf } from '../support/plans.ts';
import type { FilesModule } from './modules.ts';
import type { Rig } from './rig.ts';

export const SCHEDULED = ['scheduled-files', 'scheduled-plain', 'cron-plain'];
export const ON_DEMAND = ['asked-files', 'asked-plain', 'asked-too'];
export const PUSHED = ['pushed-a', 'pushed-b', 'pushed-c'];
export const HELD = 'held';

const PAUSES_MS = [0, 50, 200, 500, 1000];

export async function registerFleet(rig: Rig, files: FilesModule, plain: object) {
  await rig.ask('POST', '/v1/channels', { name: 'all', type: 'webhook', url: rig.hook.url, summarize: false });
  for (const name of [...SCHEDULED, ...ON_DEMAND]) {
    const schedule = name.startsWith('cron') ? '*/3 * * * * *' : SCHEDULED.includes(name) ? '3s' : null;
    await rig.register(name, { source: name.endsWith('files') ? files.source : plain, schedule });
  }
  for (const name of PUSHED) await rig.register(name, { source: { type: 'push' } });
  await rig.register(HELD, files.held);
}

/** Each of a workspace's plans shows one resource drifted and the one before put right: two alerts that no other gives. */
function nthPlan(n: number, extra = {}) {
  const drifted = { name: `r${n}`, desired: { size: 1 }, live: { size: 2 } };
  return planOf([drifted, { name: `r${n - 1}`, desired: { size: 1 } }], extra);
}

/** The users of the service, who keep a record of all that it accepted. */
export function createLoad(rig: Rig, shuffle: Reorder) {
  const accepted = new Set<string>();
  const pushes = new Map(PUSHED.map((name) => [name, { counted: 0, stale: 0 }]));

  async function request(name: string) {
    const id = await rig.requestScan(name);
    accepted.add(id);
    // Until it starts, another request would only share it.
    await waitFor(`scan ${id} to start`, async () => (await rig.ask('GET', `/v1/scans/${id}`)).status !== 'queued');
  }

  async function push(name: string, stale: boolean) {
    const sent = pushes.get(name);
    const [plan, key] =
      stale && sent.counted > 0
        ? [nthPlan(0, { timestamp: '2020-01-01T00:00:00Z' }), `stale ${++sent.stale}`]
        : [nthPlan(++sent.counted), `plan ${sent.counted}`];
    accepted.add((await rig.push(name, plan, key)).id);
  }

  return {
    accepted,
    pushes,
    /** Every workspace that is not on a schedule gets `times` scans, at uneven moments. */
    async run(times: number) {
      const lanes = [...ON_DEMAND, ...PUSHED].map((name) => ({
        name,
        steps: Array.from({ length: times }, () => shuffle(PAUSES_MS)),
      }));
      await Promise.all(
        lanes.map(async ({ name, steps }) => {
          for (const [pause, other] of steps) {
            await sleep(pause);
            await (PUSHED.includes(name) ? push(name, other === 0) : request(name));
          }
        }),
      );
    },
  };
}

export type Load = ReturnType<typeof createLoad>;

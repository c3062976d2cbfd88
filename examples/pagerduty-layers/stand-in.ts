import { type Schedule, startPagerDuty } from '../stand-ins/pagerduty.ts';
import { seededShuffle } from '../stand-ins/shuffle.ts';
import { created, type StandIn } from '../stand-ins/stand-in.ts';

/** The first two layers come back swapped on about half of all reads. */
export async function start(seed: number): Promise<StandIn> {
  const shuffle = seededShuffle(seed);
  const { env, close, schedules } = await startPagerDuty({
    schedule: ({ schedule_layers: layers, ...stored }): Schedule => ({
      ...stored,
      schedule_layers: [...shuffle(layers.slice(0, 2)), ...layers.slice(2)],
    }),
  });

  function staffLateShift(ids: string[]): void {
    const layers = created(schedules.values(), 'Storage').schedule_layers;
    created(layers, 'Late shift').users = ids.map((id) => ({ user: { id } }));
  }

  return {
    env,
    close,
    change: () => staffLateShift(['PUBEN02', 'PUDEV04', 'PUANA01']),
    revert: () => staffLateShift(['PUBEN02', 'PUCAT03', 'PUDEV04', 'PUANA01']),
  };
}

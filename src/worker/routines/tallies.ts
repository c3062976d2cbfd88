import type { Context } from '../../scans/context.ts';
import { sampleTrend } from '../../store/finding-trend.ts';
import { foldTallies } from '../../store/tallies.ts';

export const name = 'Keeping totals';
export const everyMs = 5000;

export async function run({ db }: Context): Promise<void> {
  await foldTallies(db);
  await sampleTrend(db);
}

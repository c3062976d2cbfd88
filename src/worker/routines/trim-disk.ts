import type { Context } from '../../scans/context.ts';
import { trimDisk } from '../../terraform/housekeeping.ts';
import type { WorkerOptions } from '../options.ts';

export const name = 'Trimming the disk';
export const everyMs = 5 * 60_000;

export async function run(_context: Context, { dataDir, diskBytes }: WorkerOptions): Promise<void> {
  await trimDisk(dataDir, diskBytes);
}

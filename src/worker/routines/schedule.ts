import type { Context } from '../../scans/context.ts';
import type { WorkerOptions } from '../options.ts';
import { sweepLeases } from '../sweep.ts';
import { queueDueScans } from '../tick.ts';

export const name = 'Scheduling';
export const everyMs = 500;

export async function run(context: Context, options: WorkerOptions): Promise<void> {
  await queueDueScans(context.db);
  await sweepLeases(context, options.retryDelayMs);
  context.wake();
}

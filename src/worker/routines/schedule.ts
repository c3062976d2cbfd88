import type { Context } from '../../scans/context.ts';
import { queueDueScans } from '../tick.ts';

export const name = 'Scheduling';
export const everyMs = 500;

export async function run(context: Context): Promise<void> {
  await queueDueScans(context.db).finally(context.wake);
}

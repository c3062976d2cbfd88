import type { Context } from '../scans/context.ts';
import { cleanLeftovers, trimDisk } from '../terraform/housekeeping.ts';
import { runDeliveryJob } from './delivery-job.ts';
import type { WorkerOptions } from './options.ts';
import type { Queues } from './queues.ts';
import { startRoutine } from './routine.ts';
import { runScanJob } from './scan-job.ts';
import { sweepLeases } from './sweep.ts';
import { queueDueScans } from './tick.ts';
import { removedWorkspaceCleaner } from './working-files.ts';

const TICK_MS = 500;
const CLEAN_MS = 5000;
const TRIM_MS = 5 * 60_000;
const DELIVERIES_AT_ONCE = 16;

export interface RunningWorker {
  /** Lets running scans finish until `deadline` fires, then hands them back to the queue. */
  stop(deadline: AbortSignal): Promise<void>;
}

export async function startWorker(context: Context, queues: Queues, options: WorkerOptions): Promise<RunningWorker> {
  const { db, log } = context;
  await cleanLeftovers(options.dataDir);

  const abortScans = new AbortController();
  const consumers = [
    queues.consume('scans', options.concurrency, (job) => runScanJob(context, options, job, abortScans.signal)),
    queues.consume('deliveries', DELIVERIES_AT_ONCE, (job) => runDeliveryJob(context, job)),
  ];
  // A plain timer and not a BullMQ scheduler, which would be lost with the contents of Redis.
  const tick = async (): Promise<void> => {
    await queueDueScans(db);
    await sweepLeases(context);
    context.wake();
  };
  const routines = [
    startRoutine('Scheduling', log, tick, TICK_MS),
    startRoutine('Removing working files', log, removedWorkspaceCleaner(db, options.dataDir), CLEAN_MS),
    startRoutine('Trimming the disk', log, () => trimDisk(options.dataDir, options.diskBytes), TRIM_MS),
  ];

  return {
    async stop(deadline) {
      if (deadline.aborted) abortScans.abort();
      deadline.addEventListener('abort', () => abortScans.abort());
      await Promise.all([
        ...routines.map((routine) => routine.stop()),
        ...consumers.map((consumer) => consumer.close()),
      ]);
    },
  };
}

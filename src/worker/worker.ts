import type { Context } from '../scans/context.ts';
import { cleanLeftovers } from '../terraform/housekeeping.ts';
import { runDeliveryJob } from './delivery-job.ts';
import { startRoutines } from './load-routines.ts';
import type { WorkerOptions } from './options.ts';
import type { Queues } from './queues.ts';
import { runScanJob } from './scan-job.ts';

const DELIVERIES_AT_ONCE = 16;

export interface RunningWorker {
  /** Lets running scans finish until `deadline` fires, then hands them back to the queue. */
  stop(deadline: AbortSignal): Promise<void>;
}

export async function startWorker(context: Context, queues: Queues, options: WorkerOptions): Promise<RunningWorker> {
  await cleanLeftovers(options.dataDir);

  const abortScans = new AbortController();
  const consumers = [
    queues.consume('scans', options.concurrency, (job) => runScanJob(context, options, job, abortScans.signal)),
    queues.consume('deliveries', DELIVERIES_AT_ONCE, (job) => runDeliveryJob(context, job)),
  ];
  const routines = await startRoutines(context, options);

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

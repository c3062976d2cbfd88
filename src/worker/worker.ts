import { setMaxListeners } from 'node:events';
import type { Context } from '../scans/context.ts';
import { cleanLeftovers } from '../terraform/housekeeping.ts';
import { runDeliveryJob } from './delivery-job.ts';
import { startRoutines } from './load-routines.ts';
import type { WorkerOptions } from './options.ts';
import { startPresence } from './presence.ts';
import type { Queues } from './queues.ts';
import { runScanJob } from './scan-job.ts';

/** A channel sends one at a time, so this many can hang before another is held up. */
const DELIVERIES_AT_ONCE = 256;

export interface RunningWorker {
  /** Lets running scans finish until `deadline` fires, then hands them back to the queue. */
  stop(deadline: AbortSignal): Promise<void>;
}

export async function startWorker(context: Context, queues: Queues, options: WorkerOptions): Promise<RunningWorker> {
  await cleanLeftovers(options.dataDir);

  const presence = await startPresence(context, options);
  const abortJobs = new AbortController();
  setMaxListeners(0, abortJobs.signal);
  const consumers = await Promise.all([
    queues.consume(
      'scans',
      options.concurrency,
      (job) => runScanJob(context, options, job, abortJobs.signal),
      presence.queue,
    ),
    queues.consume('deliveries', DELIVERIES_AT_ONCE, (job) => runDeliveryJob(context, job, abortJobs.signal)),
  ]);
  const routines = await startRoutines(context, options, abortJobs.signal);

  return {
    async stop(deadline) {
      if (deadline.aborted) abortJobs.abort();
      deadline.addEventListener('abort', () => abortJobs.abort());
      await Promise.all([
        presence.stop(),
        ...routines.map((routine) => routine.stop()),
        ...consumers.map((consumer) => consumer.close()),
      ]);
    },
  };
}

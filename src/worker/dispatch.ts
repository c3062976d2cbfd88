import type { Database } from '../store/database.ts';
import { dueDeliveries } from '../store/deliveries.ts';
import { markUndispatched, takeScansToDispatch } from '../store/scan-queue.ts';
import { TRIGGERS } from '../store/scans.ts';
import type { Queues } from './queues.ts';

const BATCH = 1000;

/** Gives a job to everything in Postgres that is ready to run. Scans still waiting after `resendAfterMs` get theirs again. */
export async function dispatch(db: Database, queues: Queues, resendAfterMs: number): Promise<void> {
  const deliveries = await dueDeliveries(db);
  await queues.add(
    'deliveries',
    deliveries.map(({ id, attempts }) => ({ id: `delivery-${id}-${attempts}`, data: { deliveryId: id } })),
  );

  for (let full = true; full; ) {
    const scans = await takeScansToDispatch(db, resendAfterMs, BATCH);
    const jobs = scans.map(({ id, workspace_id, attempt, trigger }) => ({
      // With the trigger in the id, a scan that became more urgent gets a second job further ahead.
      id: `scan-${id}-${attempt}-${trigger}`,
      data: { scanId: id, workspaceId: workspace_id },
      priority: TRIGGERS.indexOf(trigger) + 1,
    }));
    try {
      await queues.add('scans', jobs);
    } catch (error) {
      await markUndispatched(
        db,
        scans.map(({ id }) => id),
      );
      throw error;
    }
    full = scans.length === BATCH;
  }
}

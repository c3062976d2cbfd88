import { PlanError } from '../plan/plan-error.ts';
import { commitScan } from '../scans/commit.ts';
import type { Context } from '../scans/context.ts';
import { failScan } from '../scans/fail.ts';
import { transaction } from '../store/database.ts';
import { type Lease, renewLease, returnLease, takeLease } from '../store/scan-leases.ts';
import { markUndispatched } from '../store/scan-queue.ts';
import { lockWorkspace, type Workspace } from '../store/workspaces.ts';
import { ScanFailure } from '../terraform/scan-failure.ts';
import type { WorkerOptions } from './options.ts';
import { planWorkspace } from './plan-workspace.ts';
import type { JobData } from './queues.ts';
import { startRoutine } from './routine.ts';

/** Runs one scan from claim to commit. When `stopping` fires, the scan goes back to the queue for another worker. */
export async function runScanJob(
  context: Context,
  options: WorkerOptions,
  job: JobData['scans'],
  stopping: AbortSignal,
): Promise<void> {
  const claim = await claimScan(context, job, options.leaseMs);
  if (!claim) return;
  const { workspace, lease } = claim;
  const log = context.log.child({ workspace: workspace.name, scan: lease.id });

  const lost = new AbortController();
  const signal = AbortSignal.any([stopping, lost.signal]);
  const renew = async (): Promise<void> => {
    if (!(await renewLease(context.db, lease, options.leaseMs))) lost.abort();
  };
  const heartbeat = startRoutine('Renewing the lease', log, renew, Math.min(options.leaseMs / 4, 2000));
  try {
    const plan = await planWorkspace(context, options, workspace, lease, signal);
    const scan = await commitScan(context, workspace.id, plan);
    if (scan) log.info({ counts: scan.counts }, 'Scan succeeded');
  } catch (err) {
    if (signal.aborted) return await returnLease(context.db, lease, 'given_up');
    const failure = asFailure(err);
    if (!failure) {
      // The service's own fault, such as a lost database connection: the sweep retries it a bounded number of times.
      return log.error({ err }, 'Scan interrupted by an internal error');
    }
    log.warn({ kind: failure.kind }, `Scan failed: ${failure.message}`);
    await failScan(context, lease, failure);
  } finally {
    await heartbeat.stop();
    context.wake();
  }
}

function claimScan(
  { db }: Context,
  { scanId, workspaceId }: JobData['scans'],
  leaseMs: number,
): Promise<{ workspace: Workspace; lease: Lease } | undefined> {
  return transaction(db, async (sql) => {
    const workspace = await lockWorkspace(sql, workspaceId);
    if (!workspace) return undefined;
    const lease = await takeLease(sql, scanId, leaseMs);
    if (lease) return { workspace, lease };
    // If it is only held up, it needs a new job as soon as it may start.
    await markUndispatched(sql, [scanId]);
    return undefined;
  });
}

function asFailure(error: unknown): ScanFailure | undefined {
  if (error instanceof PlanError) return new ScanFailure('configuration', error.message);
  return error instanceof ScanFailure ? error : undefined;
}

import type { Context } from '../scans/context.ts';
import { failScan } from '../scans/fail.ts';
import { expiredLeases, returnLease } from '../store/scan-leases.ts';
import { ScanFailure } from '../terraform/scan-failure.ts';

/** A scan that kills its worker, as by using up the memory, must not go on killing them. */
const MAX_LEASES_LOST = 3;

/** Takes scans back from workers that have stopped answering. */
export async function sweepLeases(context: Context, retryDelayMs: number): Promise<void> {
  for (const lease of await expiredLeases(context.db)) {
    context.log.warn({ scan: lease.id }, 'A scan lost its worker');
    if (lease.leases_lost + 1 >= MAX_LEASES_LOST) {
      const message = `A worker stopped or broke off this scan ${MAX_LEASES_LOST} times. Check the memory and logs of the workers.`;
      await failScan(context, lease, new ScanFailure('other', message), retryDelayMs);
    }
    await returnLease(context.db, lease, 'lost');
  }
}

import { allRows, firstRow, type Sql } from './database.ts';
import { MAY_START } from './scan-queue.ts';
import type { Trigger } from './scans.ts';

/** One attempt's hold on a running scan. */
export interface Lease {
  id: string;
  workspace_id: string;
  attempt: number;
  trigger: Trigger;
  started_at: Date;
  leases_lost: number;
}

const LEASE_COLUMNS = 'id, workspace_id, attempt, trigger, started_at, leases_lost';
const HELD = `id = $1 and attempt = $2 and status = 'running'`;

/** Needs the workspace's lock. Returns nothing if the scan may not start. */
export function takeLease(sql: Sql, scanId: string, leaseMs: number): Promise<Lease | undefined> {
  return firstRow(
    sql,
    `update scans s set status = 'running', attempt = attempt + 1, started_at = clock_timestamp(),
       dispatched_at = null, lease_until = clock_timestamp() + $2 * interval '1 ms'
     where id = $1 and ${MAY_START} returning ${LEASE_COLUMNS}`,
    [scanId, leaseMs],
  );
}

/** Returns false once the scan has been deleted, finished or handed to another attempt. */
export async function renewLease(sql: Sql, lease: Lease, leaseMs: number): Promise<boolean> {
  const { rowCount } = await sql.query(`update scans set lease_until = now() + $3 * interval '1 ms' where ${HELD}`, [
    lease.id,
    lease.attempt,
    leaseMs,
  ]);
  return rowCount === 1;
}

/** Checks that the attempt still owns its scan, and keeps it so until the transaction ends. */
export async function lockLease(sql: Sql, lease: Lease): Promise<boolean> {
  const { rowCount } = await sql.query(`select from scans where ${HELD} for update`, [lease.id, lease.attempt]);
  return rowCount === 1;
}

/** Puts the scan back in the queue. A lost lease counts against it; one given up by a stopping worker does not. */
export async function returnLease(sql: Sql, lease: Lease, how: 'lost' | 'given_up'): Promise<void> {
  await sql.query(
    `update scans set status = 'queued', started_at = null, lease_until = null, leases_lost = leases_lost + $3
     where ${HELD}`,
    [lease.id, lease.attempt, how === 'lost' ? 1 : 0],
  );
}

export function expiredLeases(sql: Sql): Promise<Lease[]> {
  return allRows(sql, `select ${LEASE_COLUMNS} from scans where status = 'running' and lease_until < now()`);
}

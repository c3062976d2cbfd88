import { alertOnFailure } from '../alerts/on-failure.ts';
import { transaction } from '../store/database.ts';
import { type Lease, lockLease } from '../store/scan-leases.ts';
import { saveFailedScan } from '../store/scans.ts';
import { noteFailure } from '../store/workspace-state.ts';
import { lockWorkspace } from '../store/workspaces.ts';
import type { ScanFailure } from '../terraform/scan-failure.ts';
import type { Context } from './context.ts';

/** Records why a scan failed and leaves findings as they were. Does nothing if the attempt no longer owns the scan. */
export async function failScan({ db }: Context, lease: Lease, failure: ScanFailure): Promise<void> {
  const error = { kind: failure.kind, message: storable(failure.message) };
  await transaction(db, async (sql) => {
    const workspace = await lockWorkspace(sql, lease.workspace_id);
    if (!workspace || !(await lockLease(sql, lease))) return;
    await saveFailedScan(sql, lease.id, error, storable(failure.log));
    const failures = await noteFailure(sql, workspace.id, lease.id, error);
    await alertOnFailure(sql, { workspace, scanId: lease.id, error, failures });
  });
}

/** A tool's output can hold NUL or half a surrogate pair, which Postgres refuses. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Cs}]/gu, '\ufffd');
}

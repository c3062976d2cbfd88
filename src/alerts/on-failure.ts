import type { Sql } from '../store/database.ts';
import { insertDeliveries } from '../store/deliveries.ts';
import type { ScanError, Workspace } from '../store/workspaces.ts';
import type { FailureEvent } from './event.ts';

/** One failure is often a passing fault of the provider's API. */
const FAILURES_BEFORE_ALERT = 3;

export interface FailedScan {
  workspace: Workspace;
  scanId: string;
  error: ScanError;
  /** In a row, this one included. */
  failures: number;
}

/** Runs inside the transaction that records a failed scan. */
export async function alertOnFailure(sql: Sql, { workspace, scanId, error, failures }: FailedScan): Promise<void> {
  if (failures !== FAILURES_BEFORE_ALERT) return;
  const event: FailureEvent = {
    type: 'scan.failing',
    timestamp: new Date().toISOString(),
    workspace: workspace.name,
    scan_id: scanId,
    failures,
    error,
  };
  await insertDeliveries(sql, event.workspace, event);
}

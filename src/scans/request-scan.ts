import { transaction } from '../store/database.ts';
import { queueScans } from '../store/scan-queue.ts';
import type { Scan } from '../store/scans.ts';
import { lockWorkspace } from '../store/workspaces.ts';
import type { Context } from './context.ts';

/** Returns the scan that is waiting, new or not, or nothing if the workspace is gone. */
export async function requestScan(context: Context, workspaceId: string): Promise<Scan | undefined> {
  const [scan] = await transaction(context.db, async (sql) =>
    (await lockWorkspace(sql, workspaceId)) ? queueScans(sql, [workspaceId], 'manual') : [],
  );
  context.wake();
  return scan;
}

import type { Database } from '../store/database.ts';
import { recentlyRemovedWorkspaces } from '../store/workspaces.ts';
import { removeWorkspaceFiles } from '../terraform/housekeeping.ts';

const AT_START_MS = 365 * 86_400_000;
/** A scan that was running at the deletion can write files for a little longer. */
const OVERLAP_MS = 60_000;

/** Returns a function that removes this worker's files of the workspaces deleted since it last ran. */
export function removedWorkspaceCleaner(db: Database, dataDir: string): () => Promise<void> {
  let lastRun = Date.now() - AT_START_MS;
  return async () => {
    const now = Date.now();
    for (const id of await recentlyRemovedWorkspaces(db, now - lastRun + OVERLAP_MS)) {
      await removeWorkspaceFiles(dataDir, id);
    }
    lastRun = now;
  };
}

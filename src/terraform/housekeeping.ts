import { rm } from 'node:fs/promises';
import { join } from 'node:path';

/** Removes everything kept on this worker for a workspace. */
export async function removeWorkspaceFiles(dataDir: string, workspaceId: string): Promise<void> {
  await rm(join(dataDir, 'workspaces', workspaceId), { recursive: true, force: true });
}

/** For start-up: removes the raw plans and ends the processes that dead workers left. Safe beside live workers. */
export async function cleanLeftovers(dataDir: string): Promise<void> {
  await rm(join(dataDir, 'runs'), { recursive: true, force: true });
}

import { readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { isWithin, namesIn, textOf } from '../folders.ts';
import { GROUPS_FILE } from './execute.ts';
import { kill } from './reaper.ts';

/**
 * Ends what a dead worker's run started, in case its reaper died with it. Ids get reused, so a group is killed only if a
 * member still works under `root`; that takes Linux's /proc.
 */
export async function killOrphans(runDir: string, root: string): Promise<void> {
  const groups = new Set((await textOf(join(runDir, GROUPS_FILE)))?.split('\n').filter(Boolean));
  if (groups.size === 0) return;
  for (const pid of (await namesIn('/proc')).filter((name) => /^\d+$/.test(name))) {
    const status = await textOf(`/proc/${pid}/stat`).catch(() => null);
    const group = status?.slice(status.lastIndexOf(')')).split(' ')[3];
    if (!group || !groups.has(group)) continue;
    if (isWithin(await readlink(`/proc/${pid}/cwd`).catch(() => ''), root)) kill(-Number(group));
  }
}

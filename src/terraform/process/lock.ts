import { existsSync } from 'node:fs';
import { mkdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { FORCE, namesIn, PRIVATE } from '../folders.ts';
import { isAbandoned, keepAlive, newClaim } from './claim.ts';

const POLL_MS = 50;

export interface Lock {
  /** False once another worker has taken over from this one, which then was frozen for a long time. */
  isHeld: () => boolean;
  release: () => Promise<void>;
}

/**
 * A lock is a folder that holds its owner's claim. Renaming onto a folder works only while that is empty or absent,
 * and a dead owner is removed by name, so two workers can never both take over.
 */
export async function tryLock(path: string): Promise<Lock | null> {
  for (const owner of await namesIn(path)) {
    if (!(await isAbandoned(join(path, owner)))) return null;
    await rm(join(path, owner), FORCE);
  }
  const claim = newClaim();
  const draft = join(dirname(path), claim);
  await mkdir(draft, PRIVATE);
  try {
    await writeFile(join(draft, claim), '');
    await rename(draft, path);
  } catch (error) {
    await rm(draft, FORCE);
    if (isOccupied(error)) return null;
    throw error;
  }
  const file = join(path, claim);
  const stop = keepAlive(file);
  return {
    isHeld: (): boolean => existsSync(file),
    release: async (): Promise<void> => {
      stop();
      await rm(file, FORCE);
      // Fails when the next owner has moved in already.
      await rmdir(path).catch(() => {});
    },
  };
}

export function isOccupied(renameError: unknown): boolean {
  return ['ENOTEMPTY', 'EEXIST'].includes((renameError as NodeJS.ErrnoException).code ?? '');
}

export async function withLock<T>(
  path: string,
  signal: AbortSignal | undefined,
  work: (lock: Lock) => Promise<T>,
): Promise<T> {
  let lock = await tryLock(path);
  while (!lock) {
    await sleep(POLL_MS, undefined, { signal });
    lock = await tryLock(path);
  }
  try {
    return await work(lock);
  } finally {
    await lock.release();
  }
}

import { createHash, randomBytes } from 'node:crypto';
import { existsSync, readlinkSync } from 'node:fs';
import { stat, utimes } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename } from 'node:path';
import { unlessMissing } from '../folders.ts';

const HEARTBEAT_MS = 5_000;
const ABANDONED_MS = 60_000;

// Process ids mean something only inside one host and one container.
const PID_NAMESPACE = '/proc/self/ns/pid';
const host = createHash('sha256')
  .update(hostname() + (existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : ''))
  .digest('hex')
  .slice(0, 8);

/** A file name that tells other workers on the same data directory who is using the file. */
export function newClaim(): string {
  return `${host}-${process.pid}-${randomBytes(6).toString('hex')}`;
}

/** Shows that the claim's owner is alive, until the returned function is called. */
export function keepAlive(path: string): () => void {
  const timer = setInterval(() => utimes(path, new Date(), new Date()).catch(() => {}), HEARTBEAT_MS).unref();
  return (): void => clearInterval(timer);
}

export async function isAbandoned(path: string): Promise<boolean> {
  const [ownerHost, pid] = basename(path).split('-');
  if (ownerHost === host && !isRunning(Number(pid))) return true;
  const stats = await unlessMissing(stat(path));
  return stats !== null && Date.now() - stats.mtimeMs > ABANDONED_MS;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

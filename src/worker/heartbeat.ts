import type { Logger } from 'pino';
import { startRoutine } from './routine.ts';

/** Also how soon a worker notices that its work was cancelled. */
const MAX_BEAT_MS = 2000;

export interface Heartbeat {
  /** Fires when the lease is lost or the worker is stopping. */
  signal: AbortSignal;
  stop(): Promise<void>;
}

/** Keeps a lease for as long as `renew` says that it is still held. */
export function keepLease(
  log: Logger,
  leaseMs: number,
  stopping: AbortSignal,
  renew: () => Promise<boolean>,
): Heartbeat {
  const ended = new AbortController();
  const end = (): void => ended.abort();
  if (stopping.aborted) end();
  stopping.addEventListener('abort', end);
  const beat = async (): Promise<unknown> => (await renew()) || end();
  const routine = startRoutine('Renewing a lease', log, beat, Math.min(leaseMs / 4, MAX_BEAT_MS));
  return {
    signal: ended.signal,
    stop() {
      stopping.removeEventListener('abort', end);
      return routine.stop();
    },
  };
}

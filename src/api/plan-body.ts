import type { IncomingMessage } from 'node:http';
import { MAX_PLAN_BYTES } from '../plan/limits.ts';
import { Problem } from './problem.ts';

const FIRST_GUESS = 64 * 1024;

/** Copies an upload, as it arrives, into memory of its own, which can be handed to a thread without another copy. */
export async function readPlanBody(message: IncomingMessage): Promise<Uint8Array<ArrayBuffer>> {
  let bytes = allocate(Number(message.headers['content-length'] ?? FIRST_GUESS));
  let length = 0;
  // Destroying the request would also cut off the refusal.
  for await (const chunk of message.iterator({ destroyOnReturn: false })) {
    const needed = length + chunk.length;
    if (needed > bytes.length) {
      const larger = allocate(Math.max(needed, Math.min(4 * needed, MAX_PLAN_BYTES)));
      larger.set(bytes.subarray(0, length));
      bytes = larger;
    }
    bytes.set(chunk, length);
    length = needed;
  }
  return bytes.subarray(0, length);
}

function allocate(size: number): Uint8Array<ArrayBuffer> {
  if (size > MAX_PLAN_BYTES) throw new Problem(413, `The plan is over the limit of ${MAX_PLAN_BYTES / 2 ** 20} MiB.`);
  return new Uint8Array(size);
}

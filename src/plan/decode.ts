import { gunzipSync } from 'node:zlib';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MAX_PLAN_BYTES } from './limits.ts';
import { PlanError } from './plan-error.ts';

const tooLarge = (): PlanError =>
  new PlanError('too_large', `The plan is larger than ${MAX_PLAN_BYTES / 2 ** 20} MB. Split the workspace.`);

export function checkSize(bytes: number): void {
  if (bytes > MAX_PLAN_BYTES) throw tooLarge();
}

function gunzip(bytes: Uint8Array): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_PLAN_BYTES, chunkSize: 2 ** 20 });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge();
    throw new PlanError('not_a_plan', 'The gzip data is damaged or cut off. Compress the plan JSON again.');
  }
}

/** The plan as UTF-8 without a byte-order mark. Terraform's own output is not copied, since it can be very large. */
export function planBytes(input: Uint8Array): Buffer {
  checkSize(input.length);
  const bytes = input[0] === 0x1f && input[1] === 0x8b ? gunzip(input) : input;
  if (bytes[0] === 0x7b) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return Buffer.from(legacyHookDecode(bytes));
}

import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fingerprintOf } from '../../../src/terraform/tools/fingerprint.ts';

const change = (text: string) => [0x1a, text.length, ...Buffer.from(text)];
const field21 = (text: string) => [0xaa, 0x01, text.length, ...Buffer.from(text)];
const print = (fields: number[][], state = 'state') =>
  fingerprintOf(zipSync({ tfplan: Uint8Array.from(fields.flat()), tfstate: Buffer.from(state) }));

test('ignores the time and the order of changes, and nothing else', async () => {
  const base = await print([change('a'), change('b'), field21('2026-01-01T00:00:00Z')]);
  expect(base).toMatch(/^[0-9a-f]{64}$/);
  expect(await print([field21('2026-02-02T10:00:00Z'), change('b'), change('a')])).toBe(base);
  expect(await print([change('a'), change('c')])).not.toBe(base);
  expect(await print([change('a'), change('b')], 'other state')).not.toBe(base);
  expect(await print([change('a'), change('b'), field21('no longer a time')])).not.toBe(base);
});

test('gives none for a format that it does not know', async () => {
  expect(await fingerprintOf(Buffer.from('{"encrypted_data": "..."}'))).toBeNull();
  expect(await print([[0x1a, 9, 1]])).toBeNull();
  expect(await print([[0x1d, 0, 0, 0, 0]])).toBeNull();
});

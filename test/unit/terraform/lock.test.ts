import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { tryLock, withLock } from '../../../src/terraform/process/lock.ts';

function lockPath() {
  const dir = mkdtempSync(join(tmpdir(), 'driftsieve-lock-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return join(dir, 'lock');
}

test('of many who find a dead owner, one at a time gets the lock', async () => {
  const path = lockPath();
  mkdirSync(path);
  writeFileSync(join(path, 'otherhost-1-a'), '');
  expect(await tryLock(path)).toBeNull();
  utimesSync(join(path, 'otherhost-1-a'), 0, 0);
  let inside = 0;
  const visit = async () => {
    const others = inside++;
    await sleep(2);
    inside--;
    return others;
  };
  expect(await Promise.all(Array.from({ length: 10 }, () => withLock(path, undefined, visit)))).toEqual(
    Array(10).fill(0),
  );
});

test("an owner that was frozen learns that it lost the lock, and does not release its successor's", async () => {
  const path = lockPath();
  const frozen = await tryLock(path);
  utimesSync(join(path, readdirSync(path).join()), 0, 0);
  const successor = await tryLock(path);
  expect(frozen?.isHeld()).toBe(false);
  await frozen?.release();
  expect(successor?.isHeld()).toBe(true);
  await successor?.release();
});

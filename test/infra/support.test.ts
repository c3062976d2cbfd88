import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { createDatabase, queryOnce } from '../support/postgres.ts';
import { startRedis } from '../support/redis.ts';
import { terraformEnv, tools } from '../support/tools.ts';

test('each test database is separate, and gone once dropped', async () => {
  const [one, other] = await Promise.all([createDatabase(), createDatabase()]);
  await queryOnce(one.url, 'create table mine ()');
  await expect(queryOnce(other.url, 'table mine')).rejects.toThrow('does not exist');
  await Promise.all([one.drop(), other.drop()]);
  await expect(queryOnce(one.url, 'select 1')).rejects.toThrow('does not exist');
});

test.each(['wipe', 'restart'] as const)('Redis is empty at the same URL after a %s', async (action) => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const call = async (...command: string[]) => (await execa(tools.valkeyCli, ['-u', redis.url, ...command])).stdout;
  await call('set', 'key', 'value');
  expect(await call('dbsize')).toBe('1');
  await redis[action]();
  expect(await call('dbsize')).toBe('0');
});

test.each(['terraform', 'tofu'])('%s installs providers from the mirror', async (tool) => {
  const cwd = await mkdtemp(join(tmpdir(), 'driftsieve-mirror-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  await writeFile(join(cwd, 'main.tf'), 'resource "random_pet" "one" {}\n');
  const { stdout } = await execa(tool, ['init', '-no-color'], { cwd, env: terraformEnv() });
  expect(stdout).toContain('hashicorp/random v3.9.0');
});

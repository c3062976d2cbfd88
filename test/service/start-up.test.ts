import { existsSync } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../support/free-port.ts';
import { planOf } from '../support/plans.ts';
import { createDatabase } from '../support/postgres.ts';
import { createClient, startProcess, startService } from '../support/service.ts';
import { tempDir } from './modules.ts';

test('with no settings it keeps its data and keys through a stop and a kill -9, and stops its database', async () => {
  const dataDir = join(await tempDir(), 'data');
  const serve = async () => {
    const started = await startProcess('serve', { DRIFTSIEVE_DATA_DIR: dataDir });
    onTestFinished(async () => void (await started.stop()));
    return started;
  };
  const first = await serve();
  const token = (await readFile(join(dataDir, 'admin-token'), 'utf8')).trim();
  expect(first.output()).toContain(`${dataDir}/admin-token`);
  expect(first.output()).not.toContain(token);
  for (const file of ['admin-token', 'secret-key']) expect((await stat(join(dataDir, file))).mode & 0o777).toBe(0o600);

  const plan = planOf([
    { name: 'a', desired: { v: 'first-secret' }, live: { v: 'other-secret' }, sensitive: { v: true } },
  ]);
  await createClient(first.url, token).post('/v1/workspaces', { name: 'kept', source: { type: 'push' } });
  await createClient(first.url, token).push('kept', plan);
  expect(await first.stop('SIGINT')).toBe(0);

  const second = await serve();
  await createClient(second.url, token).push('kept', plan);
  await second.stop('SIGKILL');

  const third = await serve();
  const api = createClient(third.url, token);
  const [{ id }] = await api.findings('kept');
  // Under another digest key, the same secret would have shown as changed.
  expect((await api.get(`/v1/findings/${id}/history`)).items).toMatchObject([{ transition: null }, { seen: true }]);
  const pidFile = join(dataDir, 'postgres', 'data', 'postmaster.pid');
  expect(existsSync(pidFile)).toBe(true);
  expect(await third.stop()).toBe(0);
  expect(existsSync(pidFile)).toBe(false);
});

test('a wrong secret key or a port in use stops start-up, naming the setting', async () => {
  const service = await startService();
  onTestFinished(service.stop);
  await expect(service.start('api', { DRIFTSIEVE_SECRET_KEY: 'another-key-altogether' })).rejects.toThrow(
    'DRIFTSIEVE_SECRET_KEY is not the key',
  );
  await expect(service.start('api', { PORT: new URL(service.url).port })).rejects.toThrow(/PORT.*EADDRINUSE/);
});

test('a server or a file that cannot be used stops start-up, naming the setting', async () => {
  const database = await createDatabase();
  onTestFinished(database.drop);
  const knowledge = join(await tempDir(), 'mine.yaml');
  await writeFile(knowledge, 'facts:\n  - nonsense: true\n');
  const closed = `user:hush-hush@127.0.0.1:${await freePort()}`;
  const good = { DATABASE_URL: database.url, DRIFTSIEVE_SECRET_KEY: 'secret-key-of-the-tests' };
  const bad = {
    DATABASE_URL: `postgres://${closed}/db`,
    REDIS_URL: `redis://${closed}`,
    DRIFTSIEVE_KNOWLEDGE: knowledge,
  };
  for (const [name, value] of Object.entries(bad)) {
    const { message } = await startProcess('api', { ...good, [name]: value }).catch((error) => error);
    expect(message).toMatch(new RegExp(`code 1:\ndriftsieve: Check ${name}: .*(ECONNREFUSED|mine.yaml)`));
    expect(message).not.toContain('hush-hush');
  }
});

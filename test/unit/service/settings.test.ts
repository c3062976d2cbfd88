import { expect, test } from 'vitest';
import { readSettings } from '../../../src/cli/settings.ts';

test('with nothing set, or set empty, the service listens on loopback', () => {
  expect(readSettings({ PORT: '', DATABASE_URL: ' ' }, 'serve')).toMatchObject({
    host: '127.0.0.1',
    port: 8080,
    databaseUrl: undefined,
  });
});

test('every bad setting is named at once, and no value is quoted', () => {
  const env = {
    PORT: '80a',
    DATABASE_URL: 'mysql://u:hush@db',
    REDIS_URL: 'hush',
    DRIFTSIEVE_LEASE: '0s',
    DRIFTSIEVE_SECRET_KEY: 'hush',
  };
  for (const name of Object.keys(env)) expect(() => readSettings(env, 'serve')).toThrow(`${name} must be`);
  expect(() => readSettings(env, 'serve')).not.toThrow('hush');
});

test('api and worker need a database, and a database needs a key', () => {
  expect(() => readSettings({}, 'worker')).toThrow('DATABASE_URL is required');
  expect(() => readSettings({ DATABASE_URL: 'postgres://db' }, 'serve')).toThrow('DRIFTSIEVE_SECRET_KEY is required');
});

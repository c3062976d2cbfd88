import { execa } from 'execa';
import { expect, test } from 'vitest';
import { tools } from '../support/tools.ts';

const secrets = {
  POSTGRES_PASSWORD: 'pg1',
  REDIS_PASSWORD: 'redis2',
  DRIFTSIEVE_ADMIN_TOKEN: 'token3',
  DRIFTSIEVE_SECRET_KEY: 'key4',
};

function config(env) {
  const args = ['--env-file', '.env.example', '--file', 'docker-compose.yml', 'config', '--format', 'json'];
  return execa(tools.dockerCompose, args, { env, extendEnv: false });
}

const servicesWith = async (env = {}) => JSON.parse((await config({ ...secrets, ...env })).stdout).services;

test.each(Object.keys(secrets))('compose refuses to run without %s', async (name) => {
  await expect(config({ ...secrets, [name]: undefined })).rejects.toThrow(`${name} is missing a value`);
});

test('API and worker are separate processes on the same Postgres and Redis', async () => {
  const { api, worker, postgres, redis } = await servicesWith();
  expect([api.command, worker.command]).toEqual([['api'], ['worker']]);
  for (const { environment } of [api, worker]) {
    expect(new URL(environment.DATABASE_URL)).toMatchObject({ hostname: 'postgres', password: 'pg1' });
    expect(new URL(environment.REDIS_URL)).toMatchObject({ hostname: 'redis', password: 'redis2' });
    expect(environment.DRIFTSIEVE_SECRET_KEY).toBe('key4');
  }
  expect(postgres.environment.POSTGRES_PASSWORD).toBe('pg1');
  expect(redis.command.join(' ')).toMatch(/--maxmemory-policy noeviction .*--requirepass redis2/);
});

test('every service is health-checked and unprivileged, and only the API is published, on loopback', async () => {
  const services = await servicesWith();
  for (const [name, service] of Object.entries<Record<string, unknown>>(services)) {
    expect(service, name).toMatchObject({ healthcheck: { test: expect.any(Array) }, cap_drop: ['ALL'] });
    if (name !== 'api') expect(service.ports, name).toBeUndefined();
  }
  expect(services.api.ports).toMatchObject([{ host_ip: '127.0.0.1', target: 8080 }]);
});

test('the worker, which runs workspace code, has read-only sources and no admin token', async () => {
  const { worker } = await servicesWith({ SOURCES_DIR: '/srv/my infra' });
  expect(worker.volumes[0]).toMatchObject({ source: '/srv/my infra', target: '/sources', read_only: true });
  expect(JSON.stringify(worker)).not.toContain('token3');
});

import { execa } from 'execa';
import type { TestProject } from 'vitest/node';
import { terraformEnv } from '../../scripts/tools.mjs';
import { startCluster } from './cluster.ts';

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

export default async function setup(project: TestProject) {
  const options = { cwd: project.config.root, preferLocal: true, stdio: 'inherit' } as const;
  await execa(process.execPath, ['scripts/setup.mjs', 'test'], options);

  // A developer's own settings must never point a test at a real database or service.
  for (const name of Object.keys(process.env)) {
    if (/^(DATABASE_URL$|REDIS_URL$|DRIFTSIEVE_(?!FAULT_)|PG)/.test(name)) delete process.env[name];
  }
  Object.assign(process.env, terraformEnv());

  const [cluster] = await Promise.all([
    startCluster(),
    execa('npm', ['run', '--silent', 'build', '--', '--noCheck'], options),
  ]);
  project.provide('postgresUrl', cluster.url);
  return cluster.remove;
}

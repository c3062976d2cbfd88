import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { moduleOf, tempDir } from '../service/modules.ts';
import { MAIN, startProcess, startService, waitFor } from '../support/service.ts';
import { tools } from '../support/tools.ts';
import { startWebhook } from '../support/webhook.ts';
import { accessTo, driftsieve } from './support.ts';

const RESOURCE = 'resource "terraform_data" "a" {}\n';

test('npm start watches a directory relative to where it was typed, once across restarts', async () => {
  const module = await moduleOf(RESOURCE);
  await module.apply();
  const env = { DRIFTSIEVE_DATA_DIR: join(await tempDir(), 'data'), PORT: '0' };
  const npm = spawn('npm', ['--prefix', join(dirname(MAIN), '../..'), 'start', '--', basename(module.path)], {
    cwd: dirname(module.path),
    env: { ...process.env, ...env, npm_config_update_notifier: 'false' },
  });
  const ended = once(npm, 'close');
  const stop = async () => {
    npm.kill();
    await ended;
  };
  onTestFinished(stop);
  let output = '';
  npm.stdout.on('data', (chunk) => (output += chunk));
  await expect.poll(() => output).toMatch(/: no drift \(scan 1, 1 resource\)\n\nDashboard: http:\S+\/workspaces\//);
  await stop();
  expect((await driftsieve('findings', env)).stderr).toContain('Found no local service');

  const again = await startProcess('serve', env, [`${module.path}/`]);
  onTestFinished(async () => void (await again.stop()));
  await waitFor('the scan', () => again.output().includes('Dashboard:'));
  expect(JSON.parse((await driftsieve('workspace list --json', env)).stdout).items).toMatchObject([
    { health: 'clean' },
  ]);

  // The generated token is found for the service that made it, and goes nowhere else.
  const other = await startWebhook();
  onTestFinished(other.stop);
  expect((await driftsieve('findings', { ...env, DRIFTSIEVE_URL: `${again.url}/` })).exitCode).toBe(0);
  const elsewhere = { ...env, DRIFTSIEVE_URL: other.url };
  expect((await driftsieve('workspace add a --push', elsewhere)).stderr).toContain('Set DRIFTSIEVE_TOKEN');
  expect(other.requests).toEqual([]);
  expect(again.output()).not.toContain((await readFile(join(env.DRIFTSIEVE_DATA_DIR, 'admin-token'), 'utf8')).trim());
});

test("a monorepo's root modules are each watched with the tool that their files point to", async () => {
  const top = await tempDir();
  const files = {
    'prod/main.tf': 'module "m" { source = "../modules/m" }\n',
    'edge/main.tf': RESOURCE,
    'edge/.terraform.lock.hcl': '# This file is maintained automatically by "tofu init".\n',
    'modules/m/main.tf': RESOURCE,
  };
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(top, name)), { recursive: true });
    await writeFile(join(top, name), text);
  }
  const service = await startService();
  onTestFinished(service.stop);
  await service.server.stop();
  const serve = await startProcess('serve', service.env, [top]);
  await waitFor('the scans', () => serve.output().includes('Dashboard:'));
  const listed = await driftsieve('workspace list --json', accessTo({ ...service, url: serve.url }));
  await serve.stop();
  expect(serve.output()).toMatch(/as 2 workspaces[\s\S]*edge: no drift[\s\S]*prod: no drift/);
  expect(JSON.parse(listed.stdout).items).toMatchObject([
    { name: 'edge', tool: 'tofu' },
    { name: 'prod', tool: 'terraform' },
  ]);
});

test('a wrong directory is an error before anything starts', async () => {
  const empty = await tempDir();
  const env = { DRIFTSIEVE_DATA_DIR: join(await tempDir(), 'data'), PORT: '0' };
  const cases = {
    [join(empty, 'absent')]: 'There is no directory',
    [tools.terraform]: 'is a file',
    [empty]: 'Found no Terraform root module',
  };
  for (const [path, text] of Object.entries(cases)) {
    expect(await driftsieve(['serve', path], env)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(text),
    });
  }
  expect(existsSync(env.DRIFTSIEVE_DATA_DIR)).toBe(false);
});

import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startService } from '../support/service.ts';
import { tools } from '../support/tools.ts';
import { httpsServer, repository, sshServer } from '../terraform/git-servers.ts';
import { LOCAL, packedMirror, requires } from '../terraform/packed-mirror.ts';
import { exec, sandbox, snapshot } from '../terraform/sandbox.ts';

async function start(env = {}) {
  const service = await startService({ env });
  onTestFinished(service.stop);
  const register = (name: string, settings: object) =>
    service.api.post('/v1/workspaces', { name, paused: true, ...settings });
  return { ...service, register };
}

test('a repeat skips show, yet the very next scan sees drift, a revert, a variable, a commit or a provider upgrade', async () => {
  const box = sandbox();
  const [file, calls] = [join(box.root, 'managed'), join(box.root, 'calls')];
  const code = (content: string) => `${requires('>= 2')}
    terraform {
      backend "local" { path = "${box.root}/state" }
    }
    variable "text" { default = "first" }
    resource "local_file" "a" {
      filename = "${file}"
      content  = ${content}
    }`;
  const repo = await repository(box.source, { 'app/main.tf': code('var.text'), '.gitignore': '.terraform*' });
  const mirror = packedMirror(box.root);
  await box.apply();
  box.write({ '../bin/terraform': `#!/bin/sh\necho "$1" >> ${calls}\nexec ${tools.terraform} "$@"\n` });
  const { api, register } = await start({ PATH: `${box.root}/bin:${process.env.PATH}`, ...mirror.env });
  await register('app', { source: { type: 'git', url: repo.url, dir: 'app' } });

  async function next() {
    await writeFile(calls, '');
    const scan = await api.scan('app');
    const ran = (await readFile(calls, 'utf8')).match(/^(init|plan|show)$/gm)?.join();
    return { ...scan, ran, findings: await api.findings('app') };
  }
  expect(await next()).toMatchObject({ ran: 'init,plan,show', findings: [], commit: repo.first });
  expect(await next()).toMatchObject({ ran: 'plan', findings: [], resource_count: 1 });

  await writeFile(file, 'changed by hand');
  expect(await next()).toMatchObject({ ran: 'plan,show', findings: [{ verdict: 'drift', persistent: false }] });
  expect(await next()).toMatchObject({ ran: 'plan', findings: [{ verdict: 'drift', persistent: true }] });
  await writeFile(file, 'first');
  expect(await next()).toMatchObject({ ran: 'plan', findings: [] });

  await api.patch('/v1/workspaces/app', { variables: { text: 'second' } });
  expect((await next()).findings).toMatchObject([{ path: 'content', verdict: 'unapplied', desired: 'second' }]);

  const commit = await repo.commit({ 'app/main.tf': code('"third"') });
  const explanation = expect.stringContaining(commit.slice(0, 8));
  expect(await next()).toMatchObject({ commit, findings: [{ verdict: 'unapplied', desired: 'third', explanation }] });

  mirror.publish('2.9.1');
  expect(await next()).toMatchObject({ ran: 'init,plan,show', provider_versions: { [LOCAL]: '2.9.1' } });
});

test('git is read with a token, an SSH key, or the token that a credential profile prints', async () => {
  const box = sandbox();
  const token = 'planted-token-5c1d9e';
  const repo = await repository(join(box.root, 'infra'), { 'main.tf': 'variable "account" { default = 1 }' });
  const [https, ssh] = [await httpsServer(box.root, token), await sshServer(box.root)];
  box.write({ '../profiles.yaml': `profiles:\n  app:\n    command: [echo, GIT_TOKEN=${token}]\n` });
  const { api, register, server } = await start({ DRIFTSIEVE_CREDENTIAL_PROFILES: join(box.root, 'profiles.yaml') });

  const overHttps = { source: { type: 'git', url: `${https.origin}/infra` }, env: https.env };
  await register('token', { ...overHttps, git_credentials: { token } });
  await register('profile', { ...overHttps, credential_profile: 'app' });
  await register('wrong', { ...overHttps, git_credentials: { token: 'planted-wrong-77ab02' } });
  await register('ssh', {
    source: { type: 'git', url: `${ssh.origin}${box.root}/infra`, ref: 'main' },
    git_credentials: { ssh_key: ssh.sshKey, known_hosts: ssh.knownHosts },
  });
  const scans = await Promise.all(['token', 'profile', 'ssh', 'wrong'].map(api.scan));
  expect(scans).toMatchObject([
    ...Array(3).fill({ status: 'succeeded', commit: repo.first }),
    { status: 'failed', error: { kind: 'credentials' } },
  ]);
  expect(JSON.stringify([scans, await api.get('/v1/workspaces')]) + server.output()).not.toContain('planted-');
});

test('a Terragrunt unit fails on mock outputs, and shows drift once its dependency is applied', async () => {
  const box = sandbox();
  const unit = `include "root" { path = find_in_parent_folders("root.hcl") }\nterraform { source = "../modules//file" }\n`;
  box.write({
    'root.hcl': `
      terraform_binary = "tofu"
      remote_state {
        backend  = "local"
        generate = { path = "backend.tf", if_exists = "overwrite" }
        config   = { path = "${box.root}/\${path_relative_to_include()}.tfstate" }
      }`,
    'modules/file/main.tf': `
      variable "name" {}
      resource "local_file" "a" {
        filename = "${box.root}/\${var.name}"
        content  = "managed"
      }
      output "name" { value = var.name }`,
    'base/terragrunt.hcl': `${unit}inputs = { name = "base" }`,
    'app/terragrunt.hcl': `${unit}
      dependency "base" {
        config_path  = "../base"
        mock_outputs = { name = "mock" }
      }
      inputs = { name = "on-\${dependency.base.outputs.name}" }`,
  });
  const { api, register } = await start();
  await register('unit', { source: { type: 'path', path: box.app }, tool: 'terragrunt' });
  expect((await api.scan('unit')).error).toMatchObject({
    kind: 'configuration',
    message: expect.stringContaining('mock'),
  });

  for (const name of ['base', 'app']) {
    const env = { ...process.env, TG_DOWNLOAD_DIR: join(box.root, 'downloads'), TG_NO_AUTO_PROVIDER_CACHE_DIR: 'true' };
    await exec('terragrunt', ['apply', '--non-interactive', '-auto-approve'], { cwd: join(box.source, name), env });
  }
  await writeFile(join(box.root, 'on-base'), 'changed by hand');
  const before = snapshot(box.source);
  await api.scan('unit');
  expect(await api.findings('unit')).toMatchObject([{ address: 'local_file.a', verdict: 'drift' }]);
  expect(snapshot(box.source)).toEqual(before);
});

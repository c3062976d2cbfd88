import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { removeWorkspaceFiles, trimDisk } from '../../src/terraform/housekeeping.ts';
import { LOCAL, packedMirror, requires } from './packed-mirror.ts';
import {
  actionsOf,
  blockingRead,
  exec,
  filesUnder,
  outputOf,
  processesUnder,
  sandbox,
  scanInWorker,
} from './sandbox.ts';

/** A lock file that knows the mirror's zip, but the unpacked package of another platform only. */
function foreignLock(root: string) {
  const [zip = ''] = filesUnder(join(root, 'mirror'));
  const hashes = [`h1:${'A'.repeat(43)}=`, `zh:${createHash('sha256').update(readFileSync(zip)).digest('hex')}`];
  return { zip, lock: `provider "${LOCAL}" {\n version = "2.9.0"\n hashes = ${JSON.stringify(hashes)}\n}\n` };
}

const binariesIn = (dir: string) => filesUnder(dir).filter((file) => /terraform-provider-local_v/.test(file));
const identityOf = (file: string) => [statSync(file).ino, statSync(file).mtimeMs];

describe.each(['terraform', 'tofu'] as const)('%s', (tool) => {
  test('skips init and show, yet the very next run sees drift, a revert, a variable or an edit', async () => {
    const box = sandbox({ 'app/part/main.tf': 'resource "terraform_data" "b" {}' });
    const file = join(box.root, 'managed');
    const code = `
      variable "text" { default = "a" }
      module "one" { source = "./part" }
      module "two" { source = "./part" }
      resource "local_file" "a" {
        filename = "${file}"
        content  = var.text
      }`;
    box.write({ 'app/main.tf': code });
    await box.apply(tool);
    const known = new Set<string | null>();
    const next = async (variables = {}) => {
      const result = await box.scan({ tool, variables, isKnown: async (print) => known.has(print) });
      known.add(result.fingerprint);
      const shown = result.planJson && actionsOf(result).filter((action) => !action.startsWith('no-op'));
      return { init: result.log.includes(`${tool} init`), shown, print: result.fingerprint };
    };
    const clean = await next();
    expect(clean).toMatchObject({ init: true, shown: [] });
    expect(await next()).toEqual({ init: false, shown: null, print: clean.print });
    writeFileSync(file, 'drifted');
    expect(await next()).toMatchObject({ init: false, shown: ['create local_file.a'] });
    writeFileSync(file, 'a');
    expect(await next()).toEqual({ init: false, shown: null, print: clean.print });
    expect(await next({ text: 'b' })).toMatchObject({ init: false, shown: ['delete,create local_file.a'] });
    box.write({ 'app/main.tf': code.replace('var.text', '"c"') });
    expect(await next()).toMatchObject({ init: false, shown: ['delete,create local_file.a'] });
    box.write({ 'app/main.tf': `${code}\nresource "random_id" "r" { byte_length = 1 }` });
    expect(await next()).toMatchObject({ init: true, shown: ['create random_id.r'] });
  });

  test('the very next run sees a provider upgrade, with or without a lock file', async () => {
    const box = sandbox({ 'app/main.tf': `${requires('>= 2')}output "value" { value = 1 }` });
    const { publish, env } = packedMirror(box.root);
    const version = async () => (await box.scan({ tool, env })).providerVersions[LOCAL];
    const lock = () => exec(tool, ['init', '-upgrade'], { cwd: box.app, env: { ...process.env, ...env } });
    expect(await version()).toBe('2.9.0');
    publish('2.9.1');
    expect(await version()).toBe('2.9.1');
    await lock();
    publish('2.9.2');
    expect(await version()).toBe('2.9.1');
    await lock();
    expect(await version()).toBe('2.9.2');
  });

  test("keeps one copy of a provider, which no other worker's init touches while it runs", async () => {
    const box = sandbox({ 'other/main.tf': requires('2.9.0') });
    const { env } = packedMirror(box.root);
    const { pipe, hcl } = await blockingRead(box.root);
    box.write({ 'app/main.tf': `${requires('2.9.0')}${hcl}output "value" { value = data.local_file.slow.content }` });
    const other = { tool, env, source: { type: 'path', path: join(box.source, 'other') } } as const;
    const racing = ['a', 'b'].map((workspaceId) => scanInWorker(box.request({ ...other, workspaceId })));
    expect(await Promise.all(racing.map(({ exited }) => exited))).toEqual([0, 0]);
    const binaries = binariesIn(box.dataDir);
    expect(binaries).toHaveLength(1);
    const identity = binaries.map(identityOf);

    const running = box.scan({ tool, env });
    await expect.poll(() => processesUnder(box.dataDir).join()).toContain('terraform-provider-local');
    expect(await scanInWorker(box.request({ ...other, workspaceId: 'lockless' })).exited).toBe(0);
    await exec(tool, ['init'], { cwd: other.source.path, env: { ...process.env, ...env } });
    await box.scan({ ...other, workspaceId: 'locked' });
    await trimDisk(box.dataDir, 0);
    await writeFile(pipe, 'undisturbed');
    expect(outputOf(await running)).toBe('undisturbed');
    expect(binariesIn(box.dataDir).map(identityOf)).toEqual(identity);
  });

  test.each([tool, 'terragrunt'] as const)(
    '%s downloads once for a lock file made on another platform',
    async (runner) => {
      const code = `${requires('2.9.0')}output "value" { value = 1 }`;
      const box = sandbox({
        'app/main.tf': code,
        'app/terragrunt.hcl': 'dependency "a" { config_path = "../a" }\ninputs = dependency.a.outputs',
        'a/main.tf': code,
        'a/terragrunt.hcl': '',
        'a/terraform.tfstate': '{"version": 4, "serial": 1, "outputs": {"value": {"value": 1, "type": "number"}}}',
      });
      const { env } = packedMirror(box.root);
      const { zip, lock } = foreignLock(box.root);
      box.write({ 'app/.terraform.lock.hcl': lock, 'a/.terraform.lock.hcl': lock });
      const settings = { tool: runner, env: { ...env, TG_TF_PATH: tool } };
      await box.scan(settings);
      writeFileSync(zip, 'a second download would fail');
      expect(outputOf(await box.scan({ ...settings, workspaceId: 'two' }))).toBe(1);
      expect(binariesIn(box.dataDir)).toHaveLength(1);
    },
  );

  test("a lock file that arrives with a unit's source does not upset the store", async () => {
    const box = sandbox({
      'app/terragrunt.hcl': 'terraform { source = "../module" }',
      'module/main.tf': `${requires('2.9.0')}output "value" { value = 1 }`,
    });
    const { env } = packedMirror(box.root);
    box.write({ 'module/.terraform.lock.hcl': foreignLock(box.root).lock });
    const scan = () => box.scan({ tool: 'terragrunt', env: { ...env, TG_TF_PATH: tool } });
    await scan();
    const identity = binariesIn(box.dataDir).map(identityOf);
    expect(outputOf(await scan())).toBe(1);
    expect(binariesIn(box.dataDir).map(identityOf)).toEqual(identity);
  });

  test("a stored provider does not get round a lock file's checksums", async () => {
    const box = sandbox({ 'app/main.tf': requires('2.9.0') });
    const { env } = packedMirror(box.root);
    await box.scan({ tool, env });
    const identity = binariesIn(box.dataDir).map(identityOf);
    box.write({
      'app/.terraform.lock.hcl': `provider "${LOCAL}" {\n version = "2.9.0"\n hashes = ["h1:${'A'.repeat(43)}="]\n}\n`,
    });
    expect((await box.fail({ tool, env })).message).toContain('checksums');
    expect(binariesIn(box.dataDir).map(identityOf)).toEqual(identity);
  });
});

test('a module that is not pinned is downloaded again on every run', async () => {
  const box = sandbox();
  const archive = join(box.root, 'module.zip');
  box.write({ 'app/main.tf': `module "m" { source = "${archive}" }\noutput "value" { value = module.m.value }` });
  for (const value of [1, 2]) {
    writeFileSync(
      archive,
      zipSync({ 'main.tf': Buffer.from(`output "value" { value = "${value} \${path.module}" }`) }),
    );
    expect(outputOf(await box.scan())).toBe(`${value} .terraform/modules/m`);
  }
});

test('changed backend config is used by the very next run', async () => {
  const box = sandbox({ 'app/main.tf': 'terraform {\n backend "local" {}\n}\nresource "terraform_data" "a" {}' });
  await box.apply();
  cpSync(join(box.app, 'terraform.tfstate'), join(box.source, 'moved.tfstate'));
  rmSync(join(box.app, 'terraform.tfstate'));
  const at = async (path: string) => actionsOf(await box.scan({ backendConfig: { path } }));
  expect(await at('../other.tfstate')).toEqual(['create terraform_data.a']);
  expect(await at('../moved.tfstate')).toEqual(['no-op terraform_data.a']);
});

test('trimming removes what was used longest ago, and scans go on', async () => {
  const box = sandbox({ 'app/main.tf': `${requires('2.9.0')}output "value" { value = 1 }` });
  const { env } = packedMirror(box.root);
  for (const workspaceId of ['old', 'new', 'deleted']) await box.scan({ env, workspaceId });
  await removeWorkspaceFiles(box.dataDir, 'deleted');
  const full = await trimDisk(box.dataDir);
  expect(await trimDisk(box.dataDir, full - 1)).toBeLessThan(full);
  expect(readdirSync(join(box.dataDir, 'terraform/workspaces'))).toEqual(['new']);
  expect((await box.scan({ env, workspaceId: 'new' })).log).toContain('Skipping init');
  expect(await trimDisk(box.dataDir, 0)).toBe(0);
  expect(filesUnder(box.dataDir)).toEqual([]);
  expect(outputOf(await box.scan({ env, workspaceId: 'new' }))).toBe(1);
});

import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readModule } from './config/module.ts';
import { backendArguments, noteInputs, variableArguments } from './config/variables.ts';
import { ancestorsOf } from './folders.ts';
import { readLockFile, versionsOf, writeVersionLock } from './init/lock-file.ts';
import { lendProviders, storeProviders } from './init/provider-store.ts';
import type { PlanRequest } from './request.ts';
import type { Run } from './run.ts';
import { ScanFailure } from './scan-failure.ts';
import { chooseBinary, type Engine, versionFile } from './tools/choose-binary.ts';
import { managed, onPath } from './tools/installed.ts';
import { type Planned, QUIET, savePlan, showUnlessKnown } from './tools/plan.ts';
import { checkWorkspace, hasLocalWorkspace, missingWorkspace } from './tools/terraform-workspace.ts';
import { prepareTerragruntFiles, workingFolderOf } from './tools/terragrunt-files.ts';
import { runTool } from './tools/tool-command.ts';

const TERRAGRUNT_ENV = {
  TG_NON_INTERACTIVE: 'true',
  TG_NO_COLOR: 'true',
  TG_LOG_FORMAT: 'json',
  TG_LOG_LEVEL: 'error',
  TG_TF_FORWARD_STDOUT: 'true',
  TG_DISABLE_BUCKET_UPDATE: 'true',
  TG_NO_AUTO_PROVIDER_CACHE_DIR: 'true',
};

/** Plans a Terragrunt unit. What `init` depends on is computed by Terragrunt, so it runs on every scan. */
export async function planUnit(run: Run, request: PlanRequest, dir: string, copy: string): Promise<Planned> {
  await noteInputs(run, request, await readModule(dir));
  const { locked, binaries } = await prepareTerragruntFiles(copy);
  const engine = await engineFor(
    run,
    dir,
    copy,
    ancestorsOf(dir)
      .map((folder) => binaries.get(folder))
      .find(Boolean),
  );
  const binary = await chooseBinary(run, engine, { dir, top: copy, pinned: request.toolVersion, required: [] });
  const program = onPath(run.env, 'terragrunt')[0] ?? (await managed(run.env, 'terragrunt'))[0]?.path ?? 'terragrunt';
  const env = { ...TERRAGRUNT_ENV, ...(await lendProviders(run, locked)), TG_TF_PATH: binary.path };
  const launcher = { program, args: ['run', '--'], cwd: dir, env };

  const existsLocally = hasLocalWorkspace(run, dir);
  const backend = await backendArguments(run, request, dir);
  if (backend.length > 0) await runTool(run, launcher, ['init', ...QUIET, '-lock=false', ...backend]);
  await checkWorkspace(run, launcher);
  const file = await savePlan(run, launcher, await variableArguments(run, request, dir));
  if (!existsSync(file))
    throw new ScanFailure('configuration', 'Terragrunt made no plan: the unit is excluded or skipped.');

  const cwd = await workingFolderOf(dir, '.terraform');
  const hasBackend = existsSync(join(cwd, '.terraform', 'terraform.tfstate'));
  if (!hasBackend && !existsLocally) throw missingWorkspace(run.env.TF_WORKSPACE ?? '');
  await noteInputs(run, { ...request, varFiles: [], backendConfigFiles: [] }, await readModule(cwd));
  await storeProviders(run, join(cwd, '.terraform'));
  const providerVersions = versionsOf(await readLockFile(cwd));
  await writeVersionLock(cwd, providerVersions);
  // Through Terragrunt, show would run hooks and read every dependency again.
  const shown = await showUnlessKnown(run, { program: binary.path, args: [], cwd, env: {} }, file, request.isKnown);
  return { ...shown, toolVersion: binary.version, providerVersions };
}

/** What the user named, else what the unit's files point to, else Terragrunt's own default. */
async function engineFor(run: Run, dir: string, top: string, configured: string | undefined): Promise<Engine> {
  const named = run.env.TG_TF_PATH ?? run.env.TERRAGRUNT_TFPATH ?? configured;
  if (named) return basename(named).includes('tofu') ? 'tofu' : 'terraform';
  if (await versionFile('tofu', { dir, top })) return 'tofu';
  if (await versionFile('terraform', { dir, top })) return 'terraform';
  const lockedByTerraform = (await readLockFile(dir)).some(({ address }) =>
    address.startsWith('registry.terraform.io/'),
  );
  if (lockedByTerraform && onPath(run.env, 'terraform').length > 0) return 'terraform';
  return onPath(run.env, 'tofu').length > 0 ? 'tofu' : 'terraform';
}

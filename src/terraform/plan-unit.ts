import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readModule, requiredVersions } from './config/module.ts';
import { backendArguments, noteInputs, variableArguments } from './config/variables.ts';
import { FORCE } from './folders.ts';
import { completeLockFile, rememberChecksums } from './init/checked-locks.ts';
import { readLockFile, versionsOf, writeVersionLock } from './init/lock-file.ts';
import { emptyCache, lendProvidersToUnit, storeProviders } from './init/provider-store.ts';
import type { Environment, PlanRequest } from './request.ts';
import type { Run } from './run.ts';
import { ScanFailure } from './scan-failure.ts';
import { chooseUnitBinary, terragruntPath } from './tools/choose-binary.ts';
import { type Planned, QUIET, savePlan, showUnlessKnown } from './tools/plan.ts';
import { guardedBinary } from './tools/terraform-workspace.ts';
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
  const unit = await readModule(dir);
  await noteInputs(run, request, unit);
  const configured = await prepareTerragruntFiles(copy, dir);
  const locked = await completeLockFile(run, dir);
  const wishes = { dir, top: copy, pinned: request.toolVersion, required: requiredVersions(unit) };
  const program = await terragruntPath(run);
  const binary = await chooseUnitBinary(run, wishes, configured);
  const env = { ...TERRAGRUNT_ENV, TG_TF_PATH: await guardedBinary(run, binary.path) };
  const backend = await backendArguments(run, request, dir);
  const plan = async (cache: Environment): Promise<string> => {
    const launcher = { program, args: ['run', '--'], cwd: dir, env: { ...env, ...cache } };
    if (backend.length > 0) await runTool(run, launcher, ['init', ...QUIET, '-lock=false', ...backend]);
    return savePlan(run, launcher, await variableArguments(run, request, dir));
  };
  const file = await plan(await lendProvidersToUnit(run, locked)).catch(async (error: Error) => {
    // A lock file came with the unit's source, and does not list the stored package.
    if (!error.message.includes('provider from shared cache')) throw error;
    await rm(join(dir, '.terragrunt-cache'), FORCE);
    return plan(await emptyCache(run));
  });
  if (!existsSync(file))
    throw new ScanFailure('configuration', 'Terragrunt made no plan: the unit is excluded or skipped.');

  const cwd = await workingFolderOf(dir);
  await noteInputs(run, { ...request, varFiles: [], backendConfigFiles: [] }, await readModule(cwd));
  await storeProviders(run, join(cwd, '.terraform'));
  const installed = await readLockFile(cwd);
  await rememberChecksums(run, locked, installed);
  const providerVersions = versionsOf(installed);
  await writeVersionLock(cwd, providerVersions);
  // Through Terragrunt, show would run hooks and read every dependency again.
  const shown = await showUnlessKnown(run, { program: binary.path, args: [], cwd, env: {} }, file, request.isKnown);
  return { ...shown, toolVersion: binary.version, providerVersions };
}

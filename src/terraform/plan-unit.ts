import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readModule, requiredVersions } from './config/module.ts';
import { backendArguments, noteInputs, variableArguments } from './config/variables.ts';
import { ancestorsOf } from './folders.ts';
import { readLockFile, versionsOf, writeVersionLock } from './init/lock-file.ts';
import { lendProviders, storeProviders } from './init/provider-store.ts';
import type { PlanRequest } from './request.ts';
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
  const { locked, binaries } = await prepareTerragruntFiles(copy);
  const configured = ancestorsOf(dir)
    .map((folder) => binaries.get(folder))
    .find(Boolean);
  const wishes = { dir, top: copy, pinned: request.toolVersion, required: requiredVersions(unit) };
  const program = await terragruntPath(run);
  const binary = await chooseUnitBinary(run, wishes, configured);
  const env = {
    ...TERRAGRUNT_ENV,
    ...(await lendProviders(run, locked)),
    TG_TF_PATH: await guardedBinary(run, binary.path),
  };
  const launcher = { program, args: ['run', '--'], cwd: dir, env };

  const backend = await backendArguments(run, request, dir);
  if (backend.length > 0) await runTool(run, launcher, ['init', ...QUIET, '-lock=false', ...backend]);
  const file = await savePlan(run, launcher, await variableArguments(run, request, dir));
  if (!existsSync(file))
    throw new ScanFailure('configuration', 'Terragrunt made no plan: the unit is excluded or skipped.');

  const cwd = await workingFolderOf(dir);
  await noteInputs(run, { ...request, varFiles: [], backendConfigFiles: [] }, await readModule(cwd));
  await storeProviders(run, join(cwd, '.terraform'));
  const providerVersions = versionsOf(await readLockFile(cwd));
  await writeVersionLock(cwd, providerVersions);
  // Through Terragrunt, show would run hooks and read every dependency again.
  const shown = await showUnlessKnown(run, { program: binary.path, args: [], cwd, env: {} }, file, request.isKnown);
  return { ...shown, toolVersion: binary.version, providerVersions };
}

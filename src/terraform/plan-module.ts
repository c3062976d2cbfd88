import { join } from 'node:path';
import semver from 'semver';
import { backendOf, type Module, readModuleTree, requiredVersions } from './config/module.ts';
import { backendArguments, noteInputs, variableArguments } from './config/variables.ts';
import { textOf, type WorkspaceFolders } from './folders.ts';
import { initKey } from './init/init-inputs.ts';
import { type InitSetup, initialize, keep, restore } from './init/initialize.ts';
import { LOCK_FILE } from './init/lock-file.ts';
import type { Lock } from './process/lock.ts';
import type { PlanRequest } from './request.ts';
import type { Run } from './run.ts';
import { ScanFailure } from './scan-failure.ts';
import { chooseBinary, type Engine } from './tools/choose-binary.ts';
import { type Planned, savePlan, showUnlessKnown } from './tools/plan.ts';
import { checkWorkspace, initEnvironment } from './tools/terraform-workspace.ts';

/** How Terraform says that something changed which the init key does not cover. */
const NEEDS_INIT =
  /(terraform|tofu) (init|get)\b|initialization required|Inconsistent dependency lock|plugins are not installed/i;
const READS_VARIABLES_AT_INIT = { terraform: '1.15.0', tofu: '1.8.0' };

/** Plans a root module with terraform or tofu, running `init` only if it has to. */
export async function planModule(
  run: Run,
  request: PlanRequest,
  engine: Engine,
  dir: string,
  folders: WorkspaceFolders,
  lock: Lock,
): Promise<Planned> {
  const modules = await readModuleTree(dir);
  const root = modules[0] as Module;
  await noteInputs(run, request, root);
  const required = modules.flatMap(requiredVersions);
  const binary = await chooseBinary(run, engine, { dir, top: folders.copy, pinned: request.toolVersion, required });
  const launcher = { program: binary.path, args: [], cwd: dir, env: {} };
  const variables = await variableArguments(run, request, dir);
  const setup: InitSetup = {
    launcher: { ...launcher, env: initEnvironment(backendOf(root)) },
    folders,
    key: await initKey(request, run.env, binary, modules),
    lockText: await textOf(join(dir, LOCK_FILE)),
    variables: semver.gte(binary.version, READS_VARIABLES_AT_INIT[engine]) ? variables : [],
    backend: await backendArguments(run, request, dir),
  };

  const plan = async ({ providerVersions }: Pick<Planned, 'providerVersions'>): Promise<Planned> => {
    await checkWorkspace(run, launcher);
    const file = await savePlan(run, launcher, variables);
    return {
      ...(await showUnlessKnown(run, launcher, file, request.isKnown)),
      toolVersion: binary.version,
      providerVersions,
    };
  };
  const restored = await restore(run, setup);
  try {
    if (!restored) return await plan(await initialize(run, setup));
    return await plan(restored).catch(async (error: Error) => {
      if (!(error instanceof ScanFailure && NEEDS_INIT.test(error.message) && lock.isHeld())) throw error;
      return plan(await initialize(run, setup));
    });
  } finally {
    // After a long freeze, the copy belongs to the worker that took over.
    if (lock.isHeld()) await keep(setup);
  }
}

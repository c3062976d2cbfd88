import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Block } from '../config/hcl.ts';
import { outputOf } from '../process/execute.ts';
import type { Environment } from '../request.ts';
import type { Run } from '../run.ts';
import { ScanFailure } from '../scan-failure.ts';
import { type Launcher, runTool } from './tool-command.ts';

// `init` and `plan` both create a missing workspace in the backend, and everything is then planned as new.
// So `init` runs in the default workspace, and `workspace list` comes before anything else.

export function missingWorkspace(name: string): ScanFailure {
  return new ScanFailure(
    'configuration',
    `The Terraform workspace "${name}" does not exist, and a scan never creates one.`,
  );
}

/** HCP Terraform has no default workspace. */
export function initEnvironment(backend: Block | undefined): Environment {
  return backend?.type === 'cloud' || backend?.labels[0] === 'remote' ? {} : { TF_WORKSPACE: '' };
}

export async function checkWorkspace(run: Run, launcher: Launcher): Promise<void> {
  const name = run.env.TF_WORKSPACE;
  if (!name) return;
  const lines = outputOf(await runTool(run, launcher, ['workspace', 'list'])).split('\n');
  if (!lines.some((line) => line.slice(2) === name)) throw missingWorkspace(name);
}

/** Terragrunt starts Terraform itself, for each dependency too, so it gets a wrapper that does the same. */
export async function guardedBinary(run: Run, binary: string): Promise<string> {
  if (!run.env.TF_WORKSPACE) return binary;
  const wrapper = join(run.dir, `${basename(binary)}.cjs`);
  const code = `#!${process.execPath}
const { spawnSync } = require('node:child_process');
const binary = ${JSON.stringify(binary)};
const args = process.argv.slice(2);
const name = process.env.TF_WORKSPACE;
if (args[0] === 'init') process.env.TF_WORKSPACE = '';
else if (!/^-*version$/.test(args[0])) {
  const list = spawnSync(binary, ['workspace', 'list', '-no-color'], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  if (list.status !== 0) process.exit(1);
  if (!list.stdout.split('\\n').some((line) => line.slice(2) === name)) {
    console.error('Error: The selected workspace ' + name + ' does not exist');
    process.exit(1);
  }
}
process.exit(spawnSync(binary, args, { stdio: 'inherit' }).status ?? 1);
`;
  await writeFile(wrapper, code, { mode: 0o700 });
  return wrapper;
}

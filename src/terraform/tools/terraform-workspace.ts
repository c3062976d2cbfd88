import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { outputOf } from '../process/execute.ts';
import type { Run } from '../run.ts';
import { ScanFailure } from '../scan-failure.ts';
import { type Launcher, runTool } from './tool-command.ts';

export function missingWorkspace(name: string): ScanFailure {
  return new ScanFailure(
    'configuration',
    `The Terraform workspace "${name}" does not exist, and a scan never creates one.`,
  );
}

/** With no backend block, even `init` creates a missing workspace, so this is asked before anything runs. */
export function hasLocalWorkspace(run: Run, dir: string): boolean {
  const name = run.env.TF_WORKSPACE;
  return !name || existsSync(join(dir, 'terraform.tfstate.d', name));
}

/** `plan` would create a missing workspace in the backend, and then plan everything as new. */
export async function checkWorkspace(run: Run, launcher: Launcher): Promise<void> {
  const name = run.env.TF_WORKSPACE;
  if (!name) return;
  const lines = outputOf(await runTool(run, launcher, ['workspace', 'list'])).split('\n');
  if (!lines.some((line) => line.replace('*', '').trim() === name)) throw missingWorkspace(name);
}

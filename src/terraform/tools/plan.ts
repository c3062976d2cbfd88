import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { PlanRequest, PlanResult } from '../request.ts';
import type { Run } from '../run.ts';
import { noteSecretsOfFailedPlan } from './failed-plan.ts';
import { fingerprintOf } from './fingerprint.ts';
import { type Launcher, runTool } from './tool-command.ts';

/** What running the tools adds to a result. */
export type Planned = Pick<PlanResult, 'planJson' | 'fingerprint' | 'toolVersion' | 'providerVersions'>;

export const QUIET = ['-input=false', '-no-color'];

/** Saves a plan in the run's folder and returns its path. */
export async function savePlan(run: Run, launcher: Launcher, variables: string[]): Promise<string> {
  const file = join(run.dir, 'plan');
  const options = [...QUIET, '-json', '-lock=false', '-refresh=true', `-out=${file}`];
  try {
    await runTool(run, launcher, ['plan', ...options, ...variables]);
  } catch (error) {
    await noteSecretsOfFailedPlan(run, launcher, file);
    throw error;
  }
  return file;
}

export async function showUnlessKnown(
  run: Run,
  launcher: Launcher,
  file: string,
  isKnown: PlanRequest['isKnown'],
): Promise<Pick<PlanResult, 'planJson' | 'fingerprint'>> {
  const fingerprint = await fingerprintOf(await readFile(file));
  if (fingerprint && (await isKnown(fingerprint))) {
    run.log.push('Skipping show: the plan is the same as a recent one');
    return { planJson: null, fingerprint };
  }
  const { stdout } = await runTool(run, launcher, ['show', '-json', '-no-color', file]);
  // Buffer.concat can return a slice of a shared pool, which cannot be transferred.
  const planJson = new Uint8Array(stdout.reduce((total, chunk) => total + chunk.length, 0));
  stdout.reduce((offset, chunk) => offset + chunk.copy(planJson, offset), 0);
  return { planJson, fingerprint };
}

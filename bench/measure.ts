import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const CLI: string = join(import.meta.dirname, '../dist/cli/main.js');

/** The number that this share of the others lies below. */
export function quantile(numbers: number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.ceil(numbers.length * share) - 1] ?? Number.NaN;
}

export function median(numbers: number[]): number {
  return quantile(numbers, 0.5);
}

export async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The median time of each piece of work. They take turns, so that a busy moment slows all alike. */
export async function sideBySide(rounds: number, ...works: ((round: number) => unknown)[]): Promise<number[]> {
  const times: number[][] = works.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, work] of works.entries()) times[at]?.push(await seconds(() => work(round)));
  }
  return times.map(median);
}

/** Calls `probe` again and again until `work` ends. Returns the time of the slowest call, in milliseconds. */
export async function slowestDuring(work: Promise<unknown>, probe: () => Promise<unknown>): Promise<number> {
  let [slowest, working] = [0, true];
  const probing = async (): Promise<void> => {
    for (; working; await sleep(10)) slowest = Math.max(slowest, await seconds(probe));
  };
  await Promise.all([work.finally(() => (working = false)), probing()]);
  return slowest * 1000;
}

/** A process that only parses the file: the least that a tool built on `JSON.parse` can take. */
export function bareParse(file: string): void {
  execFileSync(process.execPath, ['-e', 'JSON.parse(require("fs").readFileSync(process.argv[1], "utf8"))', file]);
}

/** A folder that is removed when the process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'driftsieve-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

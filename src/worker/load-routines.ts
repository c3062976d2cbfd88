import { readdir } from 'node:fs/promises';
import { extname } from 'node:path';
import type { Context } from '../scans/context.ts';
import type { WorkerOptions } from './options.ts';
import { type Routine, startRoutine } from './routine.ts';

/** What each file in `routines/` exports. Every worker runs it, so the work must be safe to do twice at once. */
interface RoutineModule {
  /** Begins a sentence in the log, as in "Scheduling failed". */
  name: string;
  everyMs: number;
  /** Long work must end when `stopping` fires. */
  run(context: Context, options: WorkerOptions, stopping: AbortSignal): Promise<unknown>;
}

/** Runs each routine now, then at its interval. Plain timers: BullMQ's schedulers are lost with the contents of Redis. */
export async function startRoutines(
  context: Context,
  options: WorkerOptions,
  stopping: AbortSignal,
): Promise<Routine[]> {
  const folder = new URL('./routines/', import.meta.url);
  const files = (await readdir(folder)).filter((file) => extname(file) === extname(import.meta.url));
  const modules: RoutineModule[] = await Promise.all(files.map((file) => import(new URL(file, folder).href)));
  return modules.map(({ name, everyMs, run }) => {
    const routine = startRoutine(name, context.log, () => run(context, options, stopping), everyMs);
    routine.run();
    return routine;
  });
}

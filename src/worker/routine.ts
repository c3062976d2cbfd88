import type { Logger } from 'pino';

export interface Routine {
  /** Runs the work now or, if it is running, once more afterwards. */
  run(): void;
  stop(): Promise<void>;
}

/** Background work that never overlaps itself and outlives its own errors. With `everyMs` it also repeats. */
export function startRoutine(name: string, log: Logger, work: () => Promise<unknown>, everyMs?: number): Routine {
  let running: Promise<void> | undefined;
  let wanted = false;
  let stopped = false;
  let failing = false;

  async function drain(): Promise<void> {
    do {
      wanted = false;
      try {
        await work();
        if (failing) log.info(`${name} works again`);
        failing = false;
      } catch (err) {
        if (!failing) log.error({ err }, `${name} failed and will be tried again`);
        failing = true;
      }
    } while (wanted && !stopped);
    running = undefined;
  }

  function run(): void {
    wanted = true;
    if (!stopped) running ??= Promise.resolve().then(drain);
  }

  const timer = everyMs === undefined ? undefined : setInterval(run, everyMs);
  return {
    run,
    async stop() {
      stopped = true;
      clearInterval(timer);
      await running;
    },
  };
}

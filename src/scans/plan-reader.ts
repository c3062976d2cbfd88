import type { Logger } from 'pino';
import { Piscina } from 'piscina';
import type { Reading } from '../diff/observation.ts';
import { loadKnowledge } from '../knowledge/load.ts';
import { PlanError } from '../plan/plan-error.ts';
import type { ReadAnswer, ReadTask, ThreadData } from './read-plan-thread.ts';

export interface PlanReader {
  knowledgeHash: string;
  /** Takes the bytes away from the caller, so nothing else may share their buffer. Throws `PlanError` on bad input. */
  read(task: ReadTask): Promise<Reading>;
  close(): Promise<void>;
}

/** Two, so that one huge plan does not hold up the small ones. More would multiply peak memory. */
const THREADS = 2;

/** Reads plans in worker threads. Even a small upload can unzip into a plan that would stall the event loop. */
export async function startPlanReader(
  knowledgePaths: string[],
  digestKey: Uint8Array,
  log: Logger,
): Promise<PlanReader> {
  const knowledge = await loadKnowledge(knowledgePaths);
  const pool = new Piscina<ReadTask, ReadAnswer>({
    filename: new URL('./read-plan-thread.js', import.meta.url).href,
    workerData: { knowledgePaths, digestKey } satisfies ThreadData,
    // All start now, so that each reads the same knowledge files however they are edited later.
    minThreads: THREADS,
    maxThreads: THREADS,
    // A thread that blocks between tasks never collects the last plan, secrets and all.
    atomics: 'disabled',
  });
  pool.on('error', (err) => log.error({ err }, 'A thread that reads plans failed'));
  return {
    knowledgeHash: knowledge.hash,
    async read(task) {
      const transferList = task.bytes instanceof Uint8Array ? [task.bytes.buffer as ArrayBuffer] : [];
      const answer = await pool.run(task, { transferList });
      if ('problem' in answer) throw new PlanError(answer.problem, answer.message);
      return answer;
    },
    close: () => pool.destroy(),
  };
}

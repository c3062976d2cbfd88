import { setTimeout as sleep } from 'node:timers/promises';
import {
  createPostgresBackend,
  type IQueueBackend,
  type Job,
  type JobProgress,
  type PostgresConnectionOptions,
  Queue,
  Worker,
  type WorkerOptions,
} from 'bullmq';
import { Redis } from 'ioredis';
import { poolConfig } from '../store/database.ts';

export type Producer = Pick<Queue, 'addBulk' | 'getWaitingCount' | 'close'> & ErrorSource;
type ErrorSource = { on(event: 'error', listener: (error: Error) => void): unknown };
type Run = (job: { data: never }) => Promise<void>;
type Options = Pick<WorkerOptions, 'concurrency' | 'lockDuration' | 'stalledInterval' | 'runRetryDelay'>;

interface Backend {
  producer(name: string): Producer;
  consumer(name: string, options: Options, run: Run): Pick<Worker, 'close' | 'waitUntilReady'> & ErrorSource;
  close(): void;
}

/** BullMQ pauses only after a refused TCP connection. On any other error, such as a full disk, it would ask without rest. */
class PatientWorker<B extends IQueueBackend, C> extends Worker<never, void, string, B, JobProgress, C> {
  protected override async moveToActive(token: string, name?: string): Promise<Job<never, void>> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await sleep(this.opts.runRetryDelay);
      throw error;
    }
  }
}

export function postgresBackend(url: string, timeoutMs: number): Backend {
  const connection = { ...poolConfig(url, timeoutMs), max: 2, migrate: true } as PostgresConnectionOptions;
  return {
    producer: (name) => new Queue(name, { connection }, createPostgresBackend),
    consumer: (name, options, run) => new PatientWorker(name, run, { ...options, connection }, createPostgresBackend),
    close: () => {},
  };
}

export async function redisBackend(url: string, warn: (error: Error) => void): Promise<Backend> {
  const prefix = 'driftsieve';
  // Producers fail at once while Redis is down, and the sweep tries again. Consumers wait for it.
  const producing = new Redis(url, { lazyConnect: true, enableOfflineQueue: false, commandTimeout: 10_000 });
  const consuming = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  consuming.on('error', warn);
  await new Promise((resolve, reject) => {
    producing.on('error', reject).connect().then(resolve, reject);
  }).catch((error) => {
    producing.disconnect();
    throw error;
  });
  return {
    producer: (name) => new Queue(name, { connection: producing, prefix }),
    consumer: (name, options, run) => new PatientWorker(name, run, { ...options, connection: consuming, prefix }),
    close() {
      producing.disconnect();
      consuming.disconnect();
    },
  };
}

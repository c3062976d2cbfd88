import { createPostgresBackend, Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import type { Logger } from 'pino';

/** Jobs carry only ids. All else is in Postgres, so a job that is lost or runs twice does no harm. */
export interface JobData {
  scans: { scanId: string; workspaceId: string };
  deliveries: { deliveryId: string };
}
type JobName = keyof JobData;

export interface NewJob<Name extends JobName> {
  /** A job is not added while another with this id is in the queue. */
  id: string;
  data: JobData[Name];
  /** From 1, which goes first. */
  priority?: number;
}

export interface Consumer {
  /** Takes no more jobs, and waits for those that are running. */
  close(): Promise<void>;
}

/** Jobs go through the queue of their own name, unless another is given. */
export interface Queues {
  add<Name extends JobName>(name: Name, jobs: NewJob<Name>[], queue?: string): Promise<void>;
  consume<Name extends JobName>(
    name: Name,
    concurrency: number,
    run: (data: JobData[Name]) => Promise<void>,
    queue?: string,
  ): Consumer;
  /** Rejects if the queue cannot be reached. */
  check(): Promise<void>;
  close(): Promise<void>;
}

type Producer = Pick<Queue, 'addBulk' | 'getWaitingCount' | 'close'> & ErrorSource;
type ErrorSource = { on(event: 'error', listener: (error: Error) => void): unknown };
type Run = (job: { data: never }) => Promise<void>;

interface Backend {
  producer(name: string): Producer;
  consumer(name: string, concurrency: number, run: Run): Pick<Worker, 'close'> & ErrorSource;
  close(): void;
}

export async function openQueues(databaseUrl: string, redisUrl: string | undefined, log: Logger): Promise<Queues> {
  const warn = (error: Error): void => log.warn(`The queue reported an error: ${error.message || error.name}`);
  const backend = redisUrl ? await redisBackend(redisUrl, warn) : postgresBackend(databaseUrl);
  const producers = new Map<string, Producer>();
  const use = async (queue: string, work: (producer: Producer) => Promise<unknown>): Promise<void> => {
    const producer = producers.get(queue) ?? backend.producer(queue);
    if (!producers.has(queue)) producer.on('error', warn);
    producers.set(queue, producer);
    try {
      await work(producer);
    } catch (error) {
      // A producer that was made during an outage never becomes ready.
      if (producers.get(queue) === producer) producers.delete(queue);
      producer.close().catch(warn);
      throw error;
    }
  };
  const check = (): Promise<void> => use('deliveries', (producer) => producer.getWaitingCount());
  await check();

  return {
    check,
    async add(name, jobs, queue = name) {
      if (jobs.length === 0) return;
      const once = { removeOnComplete: true, removeOnFail: true };
      const bulk = jobs.map(({ id, data, priority }) => ({ name, data, opts: { ...once, jobId: id, priority } }));
      await use(queue, (producer) => producer.addBulk(bulk));
    },
    consume(name, concurrency, run, queue = name) {
      const running = new Set<Promise<void>>();
      let closing = false;
      const worker = backend.consumer(queue, concurrency, async ({ data }) => {
        if (closing) return;
        const job = run(data).catch((err) => log.error({ err, job: data }, 'A job failed and will be queued again'));
        running.add(job);
        await job;
        running.delete(job);
      });
      worker.on('error', warn);
      return {
        async close() {
          closing = true;
          // Unforced, BullMQ would wait for a queue that may be down. A job left marked as active holds nothing up.
          await worker.close(true);
          await Promise.all(running);
        },
      };
    },
    async close() {
      await Promise.all([...producers.values()].map((producer) => producer.close()));
      backend.close();
    },
  };
}

function postgresBackend(connectionString: string): Backend {
  const connection = { connectionString, max: 2, migrate: true };
  return {
    producer: (name) => new Queue(name, { connection }, createPostgresBackend),
    consumer: (name, concurrency, run) => new Worker(name, run, { connection, concurrency }, createPostgresBackend),
    close: () => {},
  };
}

async function redisBackend(url: string, warn: (error: Error) => void): Promise<Backend> {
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
    consumer: (name, concurrency, run) => new Worker(name, run, { connection: consuming, prefix, concurrency }),
    close() {
      producing.disconnect();
      consuming.disconnect();
    },
  };
}

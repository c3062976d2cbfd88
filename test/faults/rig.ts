import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Body, createClient, waitFor } from '../support/client.ts';
import { freePort } from '../support/free-port.ts';
import { queryOnce, startCluster } from '../support/postgres.ts';
import { startRedis } from '../support/redis.ts';
import { type Process, startProcess } from '../support/service.ts';
import { startWebhook } from '../support/webhook.ts';

export const TOKEN = 'admin-token-of-the-tests';

interface Options {
  queue: 'redis' | 'postgres';
  apis: number;
  workers: number;
  env?: Record<string, string>;
}

/** A whole deployment on servers of its own, so that any part of it can be broken. */
export async function startRig({ queue, apis: apiCount, workers: workerCount, env: given }: Options) {
  const root = await realpath(await mkdtemp(join(tmpdir(), 'driftsieve-faults-')));
  const [postgres, redis, hook] = await Promise.all([
    startCluster(),
    queue === 'redis' ? startRedis() : undefined,
    startWebhook(),
  ]);
  const env = {
    DATABASE_URL: postgres.url,
    REDIS_URL: redis?.url,
    DRIFTSIEVE_ADMIN_TOKEN: TOKEN,
    DRIFTSIEVE_SECRET_KEY: 'secret-key-of-the-tests',
    DRIFTSIEVE_CONCURRENCY: '2',
    DRIFTSIEVE_CONFIRM_DELAY: '0s',
    DRIFTSIEVE_LEASE: '2s',
    DRIFTSIEVE_DATABASE_TIMEOUT: '3s',
    ...given,
  };
  const started: Process[] = [];

  /** One place in the deployment, which keeps its port and its data directory when its process is replaced. */
  async function startNode(command: 'api' | 'worker', index: number) {
    const dataDir = join(root, `${command}-${index}`);
    const port = `${await freePort()}`;
    const own = { ...env, DRIFTSIEVE_DATA_DIR: dataDir, PORT: port, DRIFTSIEVE_WORKER_PORT: port };
    const launch = async () => {
      // As a supervisor would: on a busy machine, start-up can miss the short database timeout.
      const launched = await waitFor(`${command} to start`, () =>
        startProcess(command, own).catch((error) => (/timeout/.test(error.message) ? null : Promise.reject(error))),
      );
      started.push(launched);
      return launched;
    };
    const node = {
      dataDir,
      process: await launch(),
      client: createClient(`http://127.0.0.1:${port}`, TOKEN),
      signal: (name: 'SIGSTOP' | 'SIGCONT') => void process.kill(node.process.pid, name),
      kill: () => node.process.stop('SIGKILL'),
      async start() {
        node.process = await launch();
      },
    };
    return node;
  }

  async function stop() {
    await Promise.all(started.map((one) => one.stop('SIGKILL')));
    await Promise.all([postgres.remove(), redis?.stop(), hook.stop()]);
    await rm(root, { recursive: true, force: true, maxRetries: 10 });
  }

  const starts = [
    ...Array.from({ length: apiCount }, (_, index) => startNode('api', index)),
    ...Array.from({ length: workerCount }, (_, index) => startNode('worker', index)),
  ];
  await Promise.allSettled(starts);
  const nodes = await Promise.all(starts).catch((error) => stop().then(() => Promise.reject(error)));
  const [apis, workers] = [nodes.slice(0, apiCount), nodes.slice(apiCount)];

  let turn = 0;
  /** A client that tries the next API process after a broken connection or a 503. Any other refusal is a fault. */
  async function ask(method: string, path: string, body?: unknown, headers?: Record<string, string>): Promise<Body> {
    const response = await waitFor(`${method} ${path} to be answered`, async () => {
      const answer = await apis[turn++ % apis.length].client.request(method, path, body, headers).catch(() => null);
      return answer?.status !== 503 && answer;
    });
    if (response.status >= 300) throw new Error(`${method} ${path}: ${response.status} ${response.text}`);
    return response.body;
  }

  return {
    root,
    postgres,
    redis,
    hook,
    apis,
    workers,
    nodes,
    ask,
    stop,
    sql: (text: string): Promise<Body[]> => queryOnce(postgres.url, text),
    /** The output of every process that has run. */
    logs: () => started.map((one) => one.output()).join(''),
    register: (name: string, settings: object) => ask('POST', '/v1/workspaces', { name, schedule: null, ...settings }),
    requestScan: async (name: string): Promise<string> => (await ask('POST', `/v1/workspaces/${name}/scans`)).id,
    push: (name: string, plan: unknown, key: string) =>
      ask('POST', `/v1/workspaces/${name}/plans`, plan, { 'idempotency-key': key }),
    ended: (id: string): Promise<Body> =>
      waitFor(`scan ${id} to end`, async () => {
        const scan = await ask('GET', `/v1/scans/${id}`);
        return scan.finished_at && scan;
      }),
  };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { createClient, waitFor } from './client.ts';
import { createDatabase } from './postgres.ts';
import { startRedis } from './redis.ts';

export { type Client, createClient, waitFor } from './client.ts';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

type Env = Record<string, string | undefined>;

/** Runs a command of the built program to its end, whatever its exit code. */
export function runCommand(args: string[], env: Env) {
  return execa(process.execPath, [MAIN, ...args], { env, reject: false });
}

/** Starts the built program and waits until it says it is ready. Rejects with its output if it ends first. */
export async function startProcess(
  command: 'serve' | 'api' | 'worker',
  env: Env,
  args: string[] = [],
  main = MAIN,
  wrapper: string[] = [],
) {
  const [file, ...rest] = [...wrapper, process.execPath, main, command, ...args];
  const child = spawn(file, rest, { env: { ...process.env, PORT: '0', ...env } });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'exit').then(([code]) => code as number | null);
  let closed = false;
  child.on('close', () => (closed = true));

  /** Resolves with the exit code. */
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return exited;
  };
  const ready = await waitFor(`${command} to start`, () => {
    if (closed) throw new Error(`${command} ended with code ${child.exitCode}:\n${output}`);
    return /^driftsieve (?:is listening|worker is ready).*?(http\S+)?\n/m.exec(output);
  }).catch(async (error) => {
    await stop('SIGKILL');
    throw error;
  });
  return { url: ready[1] ?? '', pid: child.pid as number, output: () => output, exited, stop };
}

export type Process = Awaited<ReturnType<typeof startProcess>>;

export interface ServiceOptions {
  /** `postgres`: one `serve` process. `redis`: an `api` and a `worker` process. */
  queue?: 'postgres' | 'redis';
  /** Runs `api` and `worker` apart on either queue. */
  split?: boolean;
  env?: Env;
}

/** A whole service on a database and a data directory of its own. */
export async function startService({ queue = 'postgres', split = queue === 'redis', env: given }: ServiceOptions = {}) {
  const database = await createDatabase();
  const redis = queue === 'redis' ? await startRedis() : undefined;
  const dataDir = await mkdtemp(join(tmpdir(), 'driftsieve-'));
  const token = 'admin-token-of-the-tests';
  const env: Env = {
    DATABASE_URL: database.url,
    REDIS_URL: redis?.url,
    DRIFTSIEVE_DATA_DIR: dataDir,
    DRIFTSIEVE_ADMIN_TOKEN: token,
    DRIFTSIEVE_SECRET_KEY: 'secret-key-of-the-tests',
    DRIFTSIEVE_CONFIRM_DELAY: '0s',
    DRIFTSIEVE_DRAIN: '0s',
    ...given,
  };

  const starts: Promise<Process>[] = [];
  /** Starts one more process with the same settings. `stop` ends it too. */
  const start = (command: 'serve' | 'api' | 'worker', more: Env = {}) => {
    const started = startProcess(command, { ...env, ...more });
    starts.push(started);
    return started;
  };
  const stop = async () => {
    await Promise.allSettled(starts.map(async (started) => (await started).stop()));
    await Promise.all([redis?.stop(), database.drop(), rm(dataDir, { recursive: true, force: true })]);
  };

  const [server, worker = server] = await Promise.all(split ? [start('api'), start('worker')] : [start('serve')]).catch(
    async (error) => {
      await stop();
      throw error;
    },
  );
  const { url } = server;
  return {
    url,
    token,
    api: createClient(url, token),
    server,
    worker,
    start,
    stop,
    env,
    dataDir,
    redis,
    databaseUrl: database.url,
  };
}

export type Service = Awaited<ReturnType<typeof startService>>;

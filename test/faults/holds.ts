import { closeSync, constants, openSync, rmSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import pg from 'pg';
import { waitFor } from '../support/client.ts';
import { processesUnder } from '../terraform/sandbox.ts';
import type { Rig } from './rig.ts';

/**
 * Starts a scan whose plan reads `file`, and holds it there by making that file a pipe.
 * Later attempts find a plain file again, so only this one is held.
 */
export async function holdPlan(rig: Rig, name: string, file: string) {
  rmSync(file);
  await execa('mkfifo', [file]);
  const id = await rig.requestScan(name);
  const pipe = await waitFor('the provider to read the pipe', () => openIfRead(file));
  rmSync(file);
  writeFileSync(file, '');

  const [workspace] = await rig.sql(`select id from workspaces where name = '${name}'`);
  const processesOf = ({ dataDir }: Rig['workers'][number]) =>
    processesUnder(`${dataDir}/terraform/workspaces/${workspace.id}`);
  const worker = await waitFor('the worker of the plan', () => rig.workers.find((one) => processesOf(one).length > 0));
  return { id, worker, processes: () => processesOf(worker), release: () => closeSync(pipe) };
}

function openIfRead(pipe: string) {
  try {
    return openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
}

/** Makes a commit that has written its scan and findings take a lock named after its workspace: once then, once in COMMIT. */
export const COMMIT_LOCKS = `
  create function take_lock() returns trigger language plpgsql as $$ begin
    perform pg_advisory_xact_lock_shared(hashtext(tg_argv[0]), hashtext(new.name));
    return null;
  end $$;
  create trigger among_writes after update of last_seq on workspaces
    for each row execute function take_lock('among its writes');
  create constraint trigger in_commit after update of last_seq on workspaces initially deferred
    for each row execute function take_lock('in COMMIT')`;

/** A process that dies among its writes has them rolled back. One that dies in COMMIT never learns that they were kept. */
export const COMMIT_POINTS = ['among its writes', 'in COMMIT'] as const;

/** Holds the workspace's next commit. Needs `COMMIT_LOCKS` in the database. */
export async function holdCommit(rig: Rig, name: string, point: (typeof COMMIT_POINTS)[number]) {
  const client = new pg.Client(rig.postgres.url).on('error', () => {});
  await client.connect();
  await client.query('select pg_advisory_lock(hashtext($1), hashtext($2))', [point, name]);
  const blocked = 'select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))';
  return {
    reached: () => waitFor(`a commit to wait ${point}`, async () => (await client.query(blocked)).rowCount),
    release: () => client.end(),
  };
}

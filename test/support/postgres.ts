import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { inject } from 'vitest';

export { startCluster } from './cluster.ts';

/** Runs one statement on a connection of its own. */
export async function queryOnce(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** An empty database in the Postgres that the whole run shares. */
export async function createDatabase(): Promise<{ url: string; drop(): Promise<void> }> {
  const server = inject('postgresUrl');
  const name = `test_${randomBytes(8).toString('hex')}`;
  await queryOnce(server, `create database ${name}`);
  const url = new URL(server);
  url.pathname = name;
  return {
    url: url.href,
    drop: async () => void (await queryOnce(server, `drop database if exists ${name} with (force)`)),
  };
}

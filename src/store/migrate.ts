import { fileURLToPath } from 'node:url';
import { runner } from 'node-pg-migrate';
import type { Database } from './database.ts';

/** Brings the schema up to date. Processes that start together take turns. */
export async function migrate(db: Database): Promise<void> {
  const client = await db.connect();
  try {
    await runner({
      dbClient: client,
      dir: fileURLToPath(new URL('../../migrations', import.meta.url)),
      migrationsTable: 'migrations',
      direction: 'up',
      singleTransaction: true,
      advisoryLockMode: 'wait',
      log: () => {},
    });
  } finally {
    client.release(true);
  }
}

import pg from 'pg';
import type { Logger } from 'pino';

export type Database = pg.Pool;

/** The pool, or one connection inside a transaction. */
export type Sql = Pick<pg.Pool, 'query'>;

export function openDatabase(url: string, log: Logger): Database {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'driftsieve',
    keepAlive: true,
    connectionTimeoutMillis: 15_000,
    // A frozen process must not hold a workspace's lock for ever.
    idle_in_transaction_session_timeout: 120_000,
  });
  pool.on('error', (error) => {
    if (!pool.ending) log.warn(`A database connection was lost: ${error.message}`);
  });
  // A connection in use reports its loss through its next query; unheard, the event would end the process.
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

export async function transaction<T>(db: Database, work: (sql: Sql) => Promise<T>): Promise<T> {
  const client = await db.connect();
  let broken = false;
  try {
    await client.query('begin');
    const result = await work(client);
    await client.query('commit');
    return result;
  } catch (error) {
    await client.query('rollback').catch(() => {
      broken = true;
    });
    throw error;
  } finally {
    client.release(broken);
  }
}

export async function allRows<Row>(sql: Sql, text: string, values: unknown[] = []): Promise<Row[]> {
  return (await sql.query(text, values)).rows;
}

export async function firstRow<Row>(sql: Sql, text: string, values: unknown[] = []): Promise<Row | undefined> {
  return (await allRows<Row>(sql, text, values))[0];
}

/** For statements that always return a row. */
export async function onlyRow<Row>(sql: Sql, text: string, values: unknown[] = []): Promise<Row> {
  const row = await firstRow<Row>(sql, text, values);
  if (!row) throw new Error(`No row came back from: ${text}`);
  return row;
}

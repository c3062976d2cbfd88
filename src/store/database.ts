import pg from 'pg';
import type { Logger } from 'pino';
import { DatabaseOutage, explainOutage } from './outage.ts';

/** The pool, or one connection inside a transaction. Rejects with `DatabaseOutage` for a fault that passes. */
export interface Sql {
  query(statement: string | pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult>;
}

export interface Database extends Sql {
  connect(): Promise<pg.PoolClient>;
  end(): Promise<void>;
}

const CONNECT_MS = 15_000;
/** The server gets this long to cancel a slow statement itself, so that none runs on with nobody waiting for it. */
const CANCEL_MS = 1000;

/** A connection in use reports its loss through its next query; unheard, the event would end the process. */
class QuietClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on('error', () => {});
  }
}

/** Settings under which neither side waits for the other longer than `timeoutMs`, if that is given. */
export function poolConfig(url: string, timeoutMs?: number): pg.PoolConfig {
  return {
    Client: QuietClient,
    connectionString: url,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: Math.min(timeoutMs ?? CONNECT_MS, CONNECT_MS),
    statement_timeout: timeoutMs,
    query_timeout: timeoutMs && timeoutMs + CANCEL_MS,
    // Takes its locks away from a frozen process.
    idle_in_transaction_session_timeout: timeoutMs,
  };
}

export function openDatabase(url: string, log: Logger, timeoutMs?: number): Database {
  const pool = new pg.Pool({ ...poolConfig(url, timeoutMs), application_name: 'driftsieve' });
  pool.on('error', (error) => {
    if (!pool.ending) log.warn(`A database connection was lost: ${error.message}`);
  });
  return { ...explained(pool), connect: () => pool.connect().catch(explainOutage), end: () => pool.end() };
}

function explained(driver: pg.Pool | pg.PoolClient): Sql {
  return { query: (statement, values) => driver.query(statement, values).catch(explainOutage) };
}

export async function transaction<T>(db: Database, work: (sql: Sql) => Promise<T>): Promise<T> {
  const client = await db.connect();
  const sql = explained(client);
  let reusable = true;
  try {
    await sql.query('begin');
    const result = await work(sql);
    await sql.query('commit');
    return result;
  } catch (error) {
    // A rollback would only wait for the same silent server. Closing the connection rolls back too.
    reusable = !(error instanceof DatabaseOutage) && Boolean(await sql.query('rollback').catch(() => null));
    throw error;
  } finally {
    client.release(!reusable);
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

import { fileURLToPath } from 'node:url';
import type { Body } from '../support/client.ts';
import { planOf } from '../support/plans.ts';
import { queryOnce } from '../support/postgres.ts';

export const DUMPS = fileURLToPath(new URL('../fixtures/dumps', import.meta.url));

/** What is kept beside a dump: how to open it, and what it must hold. Its keys protect nothing real. */
export interface Manifest {
  key: string;
  /** By role. */
  tokens: Record<string, string>;
  rows: Record<string, number>;
  /** By path. */
  responses: Record<string, Body>;
  /** The latest plan of the workspace "pushed". */
  plan: object;
  /** The source of the workspace "scanned", by file name. */
  files: Record<string, string>;
}

export async function rowCounts(url: string): Promise<Record<string, number>> {
  const tables = await queryOnce(url, `select tablename as name from pg_tables where schemaname = 'public' order by 1`);
  const counts: Record<string, number> = {};
  for (const { name } of tables) counts[name] = Number((await queryOnce(url, `select count(*) from ${name}`))[0].count);
  return counts;
}

/** Drift, a secret that differs, flapping, and a change that comes to an end. */
export const mixedPlan = (passing: boolean) =>
  planOf([
    { name: 'drifted', desired: { size: 1, name: 'é "x"' }, live: { size: 2, name: 'é "x"' } },
    { name: 'snoozed', desired: { size: 1 }, live: { size: 3 } },
    { name: 'corrected', desired: { size: 1 }, live: { size: 4 } },
    {
      name: 'secret',
      desired: { v: 'first-secret' },
      live: { v: 'other-secret' },
      recorded: { v: 'other-secret' },
      sensitive: { v: true },
    },
    { name: 'spelled', desired: { json: '{"a":1,"b":2}' }, live: { json: '{"b": 2, "a": 1}' } },
    { name: 'passing', desired: { size: 1 }, live: { size: passing ? 2 : 1 } },
  ]);

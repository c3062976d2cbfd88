import { allRows, firstRow, onlyRow, type Sql } from './database.ts';
import { type Page, type PageRequest, toPage } from './page.ts';
import type { Counts, ScanError } from './workspaces.ts';

export const SCAN_STATUSES = ['queued', 'running', 'succeeded', 'failed', 'cancelled'] as const;
export type ScanStatus = (typeof SCAN_STATUSES)[number];

/** Most urgent first. */
export const TRIGGERS = ['manual', 'apply', 'schedule', 'confirm', 'push'] as const;
export type Trigger = (typeof TRIGGERS)[number];

export interface Scan {
  id: string;
  workspace_id: string;
  workspace: string;
  status: ScanStatus;
  trigger: Trigger;
  created_at: Date;
  started_at: Date | null;
  finished_at: Date | null;
  attempt: number;
  seq: number | null;
  superseded: boolean;
  planned_at: Date | null;
  observation_hash: string | null;
  after_apply: boolean;
  after_foreign_apply: boolean;
  commit: string | null;
  tool_version: string | null;
  provider_versions: Record<string, string> | null;
  resource_count: number | null;
  change_count: number | null;
  counts: Counts | null;
  error: ScanError | null;
}

/** Of `scans s`. It leaves out the log, which can be long. */
export const SCAN_COLUMNS: string = `s.id, s.workspace_id,
  (select name from workspaces where id = s.workspace_id) as workspace,
  s.status, s.trigger, s.created_at, s.started_at, s.finished_at, s.attempt, s.seq,
  s.status = 'succeeded' and s.seq is null as superseded, s.planned_at, s.observation_hash, s.after_apply,
  s.after_foreign_apply, s.commit, s.tool_version, s.provider_versions, s.resource_count, s.change_count, s.counts,
  s.error`;

export function findScan(sql: Sql, id: string): Promise<(Scan & { log: string | null }) | undefined> {
  return firstRow(sql, `select ${SCAN_COLUMNS}, s.log from scans s where s.id = $1`, [id]);
}

export async function listScans(sql: Sql, workspaceId: string, { limit, cursor }: PageRequest): Promise<Page<Scan>> {
  const rows = await allRows<Scan>(
    sql,
    `select ${SCAN_COLUMNS} from scans s where s.workspace_id = $1 and ($2::bigint is null or s.id < $2)
     order by s.id desc limit $3`,
    [workspaceId, cursor, limit + 1],
  );
  return toPage(rows, limit, (row) => row.id);
}

export interface CountedScan
  extends Pick<
    Scan,
    'trigger' | 'after_apply' | 'after_foreign_apply' | 'commit' | 'tool_version' | 'provider_versions'
  > {
  observation_hash: string;
  fingerprint: string | null;
}

/** The latest scans that counted towards findings, newest first. */
export function countedScans(sql: Sql, workspaceId: string, limit: number): Promise<CountedScan[]> {
  return allRows(
    sql,
    `select trigger, after_apply, after_foreign_apply, commit, tool_version, provider_versions, observation_hash,
       fingerprint
     from scans where workspace_id = $1 and seq is not null order by seq desc limit $2`,
    [workspaceId, limit],
  );
}

const RESULT_COLUMNS = [
  'seq',
  'planned_at',
  'observation_hash',
  'fingerprint',
  'after_apply',
  'after_foreign_apply',
  'commit',
  'tool_version',
  'provider_versions',
  'resource_count',
  'change_count',
  'counts',
  'log',
] as const;

export type ScanResult = Pick<
  Scan & { fingerprint: string | null; log: string | null },
  (typeof RESULT_COLUMNS)[number]
>;

/** Finishes a running scan or, with no id, adds the scan of a pushed plan. */
export function saveSucceededScan(
  sql: Sql,
  workspaceId: string,
  id: string | null,
  result: ScanResult,
): Promise<Scan & { finished_at: Date }> {
  const placeholders = RESULT_COLUMNS.map((_, index) => `$${index + 2}`);
  const statement = id
    ? `update scans s set (status, finished_at, lease_until, ${RESULT_COLUMNS})
         = ('succeeded', clock_timestamp(), null, ${placeholders}) where id = $1`
    : `insert into scans as s (workspace_id, status, trigger, started_at, finished_at, ${RESULT_COLUMNS})
         values ($1, 'succeeded', 'push', now(), clock_timestamp(), ${placeholders})`;
  return onlyRow(sql, `${statement} returning ${SCAN_COLUMNS}`, [
    id ?? workspaceId,
    ...RESULT_COLUMNS.map((column) => result[column]),
  ]);
}

export async function saveFailedScan(sql: Sql, id: string, error: ScanError, log: string): Promise<void> {
  await sql.query(
    `update scans set status = 'failed', finished_at = clock_timestamp(), lease_until = null, error = $2, log = $3
     where id = $1`,
    [id, error, log],
  );
}

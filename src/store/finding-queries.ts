import type { Finding, Severity, Verdict } from '../verdict/finding.ts';
import { allRows, firstRow, type Sql } from './database.ts';
import { type Transition, urgencyOf } from './findings.ts';
import { type Page, type PageRequest, toPage } from './page.ts';

export type FindingStatus = 'open' | 'resolved';

export interface StoredFinding {
  finding: Finding;
  workspace_id: string;
  workspace: string;
  status: FindingStatus;
  first_seen: Date;
  opened_at: Date;
  last_seen: Date;
  resolved_at: Date | null;
  cursor: string;
}

const SELECT = `select f.body as finding, f.workspace_id, w.name as workspace, f.status, f.first_seen, f.opened_at,
    coalesce(f.last_seen, w.last_success_at) as last_seen, f.resolved_at, f.urgency || '-' || f.ordinal as cursor
  from findings f join workspaces w on w.id = f.workspace_id`;

export function findFinding(sql: Sql, id: string): Promise<StoredFinding | undefined> {
  return firstRow(sql, `${SELECT} where f.id = $1`, [id]);
}

export interface FindingFilter {
  status: FindingStatus;
  workspaceId?: string;
  verdict?: Verdict;
}

/** Worst first. A verdict is a range of urgencies, so the index that gives the order also filters. */
export async function listFindings(sql: Sql, filter: FindingFilter, page: PageRequest): Promise<Page<StoredFinding>> {
  const worst = urgencyOf(filter.verdict ?? 'drift', 'high');
  const mildest = urgencyOf(filter.verdict ?? 'flapping', 'low');
  const [urgency, ordinal] = page.cursor?.split('-') ?? [worst, 0];
  const rows = await allRows<StoredFinding>(
    sql,
    `${SELECT}
     where f.status = $1 and ($2::uuid is null or f.workspace_id = $2)
       and (f.urgency, f.ordinal) > ($3::smallint, $4::bigint) and f.urgency <= $5
     order by f.urgency, f.ordinal limit $6`,
    [filter.status, filter.workspaceId, urgency, ordinal, mildest, page.limit + 1],
  );
  return toPage(rows, page.limit, (row) => row.cursor);
}

export interface HistoryRow {
  scan_id: string;
  seq: number;
  at: Date;
  observation_hash: string;
  transition: {
    type: Transition['type'];
    verdict: Verdict;
    cause: string;
    severity: Severity;
    persistent: boolean;
  } | null;
}

/** The workspace's scans since the finding first showed, newest first, each with the transition it caused. */
export async function listFindingHistory(
  sql: Sql,
  stored: StoredFinding,
  transitionsOnly: boolean,
  page: PageRequest,
): Promise<Page<HistoryRow>> {
  const rows = await allRows<HistoryRow>(
    sql,
    `select s.id as scan_id, s.seq, s.finished_at as at, s.observation_hash, to_json(t) as transition
     from scans s ${transitionsOnly ? '' : 'left'} join finding_transitions t on t.finding_id = $1 and t.scan_id = s.id
     where s.workspace_id = $2 and s.seq is not null and s.finished_at >= $3 and ($4::bigint is null or s.seq < $4)
     order by s.seq desc limit $5`,
    [stored.finding.id, stored.workspace_id, stored.first_seen, page.cursor, page.limit + 1],
  );
  return toPage(rows, page.limit, (row) => String(row.seq));
}

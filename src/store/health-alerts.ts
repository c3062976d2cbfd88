import { COVERS } from './channels.ts';
import { allRows, type Sql } from './database.ts';
import type { Workspace } from './workspaces.ts';

export type HealthProblem = 'failing' | 'overdue';

export interface UntoldProblem
  extends Pick<Workspace, 'name' | 'last_scan_id' | 'consecutive_failures' | 'last_error' | 'last_success_at'> {
  channel_id: string;
  problem: HealthProblem;
}

/**
 * Notes, and returns, each problem that a channel has yet to hear of: in one workspace, or in all that are not locked.
 * A workspace is failing after `failures` in a row, or after any once it is overdue too.
 */
export function claimUntoldProblems(sql: Sql, workspaceId: string | null, failures: number): Promise<UntoldProblem[]> {
  return allRows(
    sql,
    `with untold as (
       select w.id, c.id as channel_id, problem, w.name, w.last_scan_id, w.consecutive_failures, w.last_error,
         w.last_success_at
       from workspaces w, channels c,
         lateral (select case when w.consecutive_failures > 0 then 'failing' else 'overdue' end as problem) found
       where ($1::uuid is null or w.id = $1) and (w.consecutive_failures >= $2 or w.overdue_at < now())
         and (not w.paused or w.id = $1 and w.consecutive_failures >= $2)
         and (c.events is null or 'scan.' || problem = any(c.events)) and ${COVERS}
         and not exists (
           select from health_alerts told
           where told.workspace_id = w.id and told.channel_id = c.id and told.problem = found.problem
         )
       for no key update of w skip locked for key share of c
     ), noted as (
       insert into health_alerts select id, channel_id, problem from untold
       on conflict do nothing returning workspace_id as id, channel_id
     ) select * from untold join noted using (id, channel_id) order by name`,
    [workspaceId, failures],
  );
}

export async function channelsToldOfProblems(sql: Sql, workspaceId: string): Promise<Set<string>> {
  const rows = await allRows<{ channel_id: string }>(
    sql,
    'select channel_id from health_alerts where workspace_id = $1',
    [workspaceId],
  );
  return new Set(rows.map((row) => row.channel_id));
}

export async function clearProblems(sql: Sql, workspaceId: string): Promise<void> {
  await sql.query('delete from health_alerts where workspace_id = $1', [workspaceId]);
}

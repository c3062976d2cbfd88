import { allRows, type Sql } from './database.ts';
import { SCAN_COLUMNS, type Scan, TRIGGERS, type Trigger } from './scans.ts';

/** A workspace has at most one scan waiting. Asking again can only bring it forward and make it more urgent. */
export function queueScans(sql: Sql, workspaceIds: string[], trigger: Trigger, delayMs: number = 0): Promise<Scan[]> {
  const moreUrgent = 'array_position($4::text[], excluded.trigger) < array_position($4::text[], s.trigger)';
  return allRows(
    sql,
    `insert into scans as s (workspace_id, status, trigger, run_after)
     select id, 'queued', $2, now() + $3 * interval '1 ms' from unnest($1::uuid[]) id
     on conflict (workspace_id) where status = 'queued' and attempt = 0 do update set
       run_after = least(s.run_after, excluded.run_after),
       trigger = case when ${moreUrgent} then excluded.trigger else s.trigger end,
       dispatched_at = case when ${moreUrgent} then null else s.dispatched_at end
     returning ${SCAN_COLUMNS}`,
    [workspaceIds, trigger, delayMs, TRIGGERS],
  );
}

export async function cancelQueuedScans(sql: Sql, workspaceId: string, triggers: readonly Trigger[]): Promise<void> {
  await sql.query(
    `update scans set status = 'cancelled', finished_at = now()
     where workspace_id = $1 and status = 'queued' and trigger = any($2)`,
    [workspaceId, triggers],
  );
}

/** Whether the queued scan `s` may start now. */
export const MAY_START: string = `s.status = 'queued' and s.run_after <= now()
  and not exists (select from scans r where r.workspace_id = s.workspace_id and r.status = 'running')
  and not (s.trigger = 'confirm' and exists (select from workspaces where id = s.workspace_id and applying_until > now()))`;

export type ReadyScan = Pick<Scan, 'id' | 'workspace_id' | 'attempt' | 'trigger'>;

/** Takes the scans that need a job: new ones, and those whose job has had time to get lost. */
export function takeScansToDispatch(sql: Sql, resendAfterMs: number, limit: number): Promise<ReadyScan[]> {
  return allRows(
    sql,
    `with ready as (
       select id from scans s
       where ${MAY_START} and (dispatched_at is null or dispatched_at < now() - $1 * interval '1 ms')
       order by run_after limit $2 for update skip locked
     ), taken as (
       update scans set dispatched_at = now() where id in (select id from ready)
       returning id, workspace_id, attempt, trigger, run_after
     )
     select id, workspace_id, attempt, trigger from taken order by run_after, id`,
    [resendAfterMs, limit],
  );
}

export async function markUndispatched(sql: Sql, ids: string[]): Promise<void> {
  await sql.query(`update scans set dispatched_at = null where id = any($1) and status = 'queued'`, [ids]);
}

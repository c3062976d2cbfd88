import type { Finding } from '../../analysis/finding.ts';
import { allRows, type Sql } from '../database.ts';

/** Resolved findings whose ids do not follow from their keys, so that they reopen under them. */
export async function renamedFindings(sql: Sql, workspaceId: string): Promise<Finding[]> {
  const rows = await allRows<{ body: Finding }>(
    sql,
    `select body from findings where workspace_id = $1 and aliases is not null and status = 'resolved'`,
    [workspaceId],
  );
  return rows.map(({ body }) => body);
}

/**
 * Gives each heir the age, the marks, the triage and the alert record of another finding, where it has none. Channels
 * of the types `toTellAgain` count as not having heard of it.
 */
export async function inheritRecords(
  sql: Sql,
  heirs: { id: string; from: string }[],
  toTellAgain: string[],
): Promise<void> {
  if (heirs.length === 0) return;
  await sql.query(
    `with given as (select * from json_to_recordset($1) given (id text, "from" text)),
     marks as (
       update findings f set first_seen = least(f.first_seen, was.first_seen), opened_at = least(f.opened_at, was.opened_at),
         acknowledgement = coalesce(f.acknowledgement, was.acknowledgement),
         correction = coalesce(f.correction, was.correction),
         snooze = coalesce(f.snooze, was.snooze), snoozed_until = coalesce(f.snoozed_until, was.snoozed_until)
       from (
         select given.id, min(first_seen) as first_seen, min(opened_at) as opened_at, max(snoozed_until) as snoozed_until,
           jsonb_agg(acknowledgement) filter (where acknowledgement is not null) -> 0 as acknowledgement,
           jsonb_agg(correction) filter (where correction is not null) -> 0 as correction,
           jsonb_agg(snooze order by snoozed_until desc) filter (where snooze is not null) -> 0 as snooze
         from given join findings on findings.id = given."from" group by given.id
       ) was where f.id = was.id
     ),
     triage as (
       insert into triage_events (finding_id, seq, event)
       select given.id, seq, event from given join triage_events e on e.finding_id = given."from" order by e.id
     )
     insert into finding_alerts
     select (jsonb_populate_record(told, jsonb_build_object('finding_id', heir.id, 'digest', heir.body ->> 'digest'))).*
     from given join finding_alerts told on told.finding_id = given."from" join findings heir on heir.id = given.id
     where told.channel_id not in (select id from channels where type = any($2))
     on conflict do nothing`,
    [JSON.stringify(heirs), toTellAgain],
  );
}

export async function dropFindings(sql: Sql, ids: string[]): Promise<void> {
  if (ids.length > 0) await sql.query('delete from findings where id = any($1)', [ids]);
}

import { allRows, type Sql } from '../database.ts';
import { COVERS } from './channels.ts';

/** What a receiver keeps open until it is told of the end. */
export interface Incident {
  key: string;
  workspace: string;
  /** Null if it is about the workspace's scans. */
  finding_id: string | null;
}

/**
 * Whether no end will ever be told for `incidents i` of `channels c`. A channel with messages waiting may be about to
 * tell it, and one that is failing would only refuse it again.
 */
const STRANDED = `c.last_error is null and not c.disabled
  and not exists (select from deliveries where channel_id = c.id and status = 'pending')
  and not exists (
    select from finding_alerts told join workspaces w on w.id = told.workspace_id
    where (told.finding_id, told.channel_id, told.topic) = (i.finding_id, c.id, 'drift') and told.phase <> 'closed'
      and 'drift.detected' = any(c.events) and ${COVERS})
  and not exists (
    select from health_alerts told join workspaces w on w.id = told.workspace_id
    where i.finding_id is null and w.name = i.workspace and told.channel_id = c.id
      and 'scan.' || told.problem = any(c.events) and ${COVERS})`;

export async function openIncident(sql: Sql, channelId: string, incident: Incident): Promise<void> {
  const values = [channelId, incident.key, incident.workspace, incident.finding_id];
  await sql.query('insert into incidents values ($1, $2, $3, $4) on conflict do nothing', values);
}

export async function closeIncident(sql: Sql, channelId: string, key: string): Promise<void> {
  await sql.query('delete from incidents where channel_id = $1 and key = $2', [channelId, key]);
}

/** Their names. */
export async function channelsWithStrandedIncidents(sql: Sql): Promise<string[]> {
  const statement = `select distinct c.name from incidents i join channels c on c.id = i.channel_id where ${STRANDED}`;
  return (await allRows<{ name: string }>(sql, statement)).map(({ name }) => name);
}

/** Returns those of a locked channel, and forgets that it heard of them, so that it hears again if it comes to care. */
export function takeStrandedIncidents(sql: Sql, channelId: string): Promise<Incident[]> {
  return allRows(
    sql,
    `with stranded as (
       select i.key, i.workspace, i.finding_id from incidents i join channels c on c.id = i.channel_id
       where c.id = $1 and ${STRANDED}
     ), findings as (
       delete from finding_alerts
       where channel_id = $1 and phase <> 'closed' and finding_id in (select finding_id from stranded)
     ), scans as (
       delete from health_alerts where channel_id = $1 and workspace_id in (
         select w.id from stranded join workspaces w on w.name = stranded.workspace where finding_id is null)
     ) select * from stranded order by workspace, key`,
    [channelId],
  );
}

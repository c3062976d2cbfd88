import { allRows, firstRow, type Sql } from './database.ts';
import { type Page, type PageRequest, toPage } from './page.ts';

export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed', 'summarized'] as const;

export interface NewDelivery {
  channelId: string;
  event: { type: string; workspace?: string };
}

/** Adds messages to the outbox, in the order given. */
export async function insertDeliveries(sql: Sql, deliveries: NewDelivery[]): Promise<void> {
  if (deliveries.length === 0) return;
  await sql.query(
    `insert into deliveries (channel_id, type, workspace, event)
     select * from unnest($1::uuid[], $2::text[], $3::text[], $4::json[])`,
    [
      deliveries.map(({ channelId }) => channelId),
      deliveries.map(({ event }) => event.type),
      deliveries.map(({ event }) => event.workspace),
      deliveries.map(({ event }) => JSON.stringify(event)),
    ],
  );
}

export interface DueDelivery {
  id: string;
  attempts: number;
}

/** Only the oldest pending delivery of an idle channel can be due, which keeps its messages in order. */
export function dueDeliveries(sql: Sql): Promise<DueDelivery[]> {
  return allRows(
    sql,
    `select d.id, d.attempts from channels c, lateral (
       select id, attempts, next_attempt_at from deliveries where channel_id = c.id and status = 'pending'
       order by id limit 1
     ) d where c.busy_until <= now() and d.next_attempt_at <= now()`,
  );
}

/** Ends the waits that the channel's former address had earned. */
export async function hurryDeliveries(sql: Sql, channelId: string): Promise<void> {
  await sql.query(`update deliveries set next_attempt_at = now() where channel_id = $1 and status = 'pending'`, [
    channelId,
  ]);
}

export async function lastDeliveryFailed(sql: Sql, channelId: string): Promise<boolean> {
  const last = await firstRow<{ status: string }>(
    sql,
    `select status from deliveries where channel_id = $1 and status in ('delivered', 'failed') and type <> 'test'
     order by id desc limit 1`,
    [channelId],
  );
  return last?.status === 'failed';
}

export interface DeliveryReport {
  id: string;
  message_id: string;
  type: string;
  workspace: string | null;
  status: (typeof DELIVERY_STATUSES)[number];
  summarized_in: string | null;
  created_at: Date;
  next_attempt_at: Date | null;
  finished_at: Date | null;
  attempts: { at: Date; status_code: number | null; error: string | null }[];
}

/** Newest first. */
export async function listDeliveries(
  sql: Sql,
  channelId: string,
  { limit, cursor, status }: PageRequest & { status?: DeliveryReport['status'] },
): Promise<Page<DeliveryReport>> {
  const rows = await allRows<DeliveryReport>(
    sql,
    `select id, message_id, status, summarized_in, created_at, finished_at,
       case when summary is null then type else 'summary' end as type,
       case when summary is null then workspace end as workspace,
       case when status = 'pending' then next_attempt_at end as next_attempt_at,
       (select coalesce(json_agg(a order by number), '[]') from delivery_attempts a where delivery_id = d.id) as attempts
     from deliveries d where channel_id = $1 and ($2::bigint is null or id < $2) and ($3::text is null or status = $3)
     order by id desc limit $4`,
    [channelId, cursor, status, limit + 1],
  );
  const dated = rows.map((row) => ({ ...row, attempts: row.attempts.map((a) => ({ ...a, at: new Date(a.at) })) }));
  return toPage(dated, limit, (row) => row.id);
}

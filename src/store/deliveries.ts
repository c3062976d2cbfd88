import type { ChannelSettings } from './channels.ts';
import { allRows, firstRow, type Sql } from './database.ts';

/** Adds the event to the outbox of every channel that covers the workspace. */
export async function insertDeliveries(sql: Sql, workspace: string, event: object): Promise<void> {
  await sql.query(
    `insert into deliveries (channel_id, event)
     select id, $2 from channels where workspaces is null or $1 = any(workspaces) for key share`,
    [workspace, JSON.stringify(event)],
  );
}

export interface DueDelivery {
  id: string;
  attempts: number;
}

/** Only the oldest pending delivery of a channel can be due, which keeps its messages in order. */
export function dueDeliveries(sql: Sql): Promise<DueDelivery[]> {
  return allRows(
    sql,
    `select d.id, d.attempts from channels c, lateral (
       select id, attempts, next_attempt_at from deliveries where channel_id = c.id and status = 'pending'
       order by id limit 1
     ) d where d.next_attempt_at <= now()`,
  );
}

export interface Delivery<Event> extends DueDelivery, Pick<ChannelSettings, 'type' | 'sealed_url'> {
  channel: string;
  message_id: string;
  event: Event;
}

/** Takes a due delivery. If no outcome is saved, it falls due again when the lease ends. */
export function leaseDelivery<Event>(sql: Sql, id: string, leaseMs: number): Promise<Delivery<Event> | undefined> {
  return firstRow(
    sql,
    `update deliveries d set attempts = attempts + 1, next_attempt_at = now() + $2 * interval '1 ms'
     from channels c where c.id = d.channel_id and d.id = $1 and d.status = 'pending' and d.next_attempt_at <= now()
     returning d.id, d.attempts, d.message_id, d.event, c.name as channel, c.type, c.sealed_url`,
    [id, leaseMs],
  );
}

export type DeliveryOutcome =
  | { status: 'delivered' }
  | { status: 'failed'; error: string }
  | { status: 'pending'; error: string; retryInMs: number };

export async function saveDeliveryOutcome(sql: Sql, delivery: DueDelivery, outcome: DeliveryOutcome): Promise<void> {
  await sql.query(
    `update deliveries set status = $3, last_error = $4, next_attempt_at = now() + $5 * interval '1 ms',
       finished_at = case when $3 <> 'pending' then now() end
     where id = $1 and attempts = $2`,
    [
      delivery.id,
      delivery.attempts,
      outcome.status,
      outcome.status === 'delivered' ? null : outcome.error,
      outcome.status === 'pending' ? outcome.retryInMs : 0,
    ],
  );
}

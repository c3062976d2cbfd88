import type { Channel } from './channels.ts';
import { firstRow, onlyRow, type Sql } from './database.ts';
import type { DueDelivery } from './deliveries.ts';

export interface Turn {
  channel: Channel;
  /** How many attempts the delivery has had. */
  attempts: number;
  now: Date;
}

/** Locks the delivery's channel if it is idle and the delivery is still due. */
export async function lockTurn(sql: Sql, deliveryId: string): Promise<Turn | undefined> {
  const channel = await firstRow<Channel>(
    sql,
    `select * from channels where id = (select channel_id from deliveries where id = $1) and busy_until <= now()
     for no key update skip locked`,
    [deliveryId],
  );
  if (!channel) return undefined;
  const due = await firstRow<Omit<Turn, 'channel'>>(
    sql,
    `select attempts, now() from deliveries where id = $1 and status = 'pending' and next_attempt_at <= now()`,
    [deliveryId],
  );
  return due && { channel, ...due };
}

export async function keepBusy(sql: Sql, channelId: string, forMs: number): Promise<void> {
  await sql.query(`update channels set busy_until = now() + $2 * interval '1 ms' where id = $1`, [channelId, forMs]);
}

export interface Delivery<Event> extends DueDelivery {
  message_id: string;
  event: Event;
  created_at: Date;
}

export function startAttempt<Event>(sql: Sql, id: string): Promise<Delivery<Event>> {
  return onlyRow(
    sql,
    `with started as (
       update deliveries set attempts = attempts + 1 where id = $1
       returning id, attempts, message_id, created_at, coalesce(summary, event) as event
     ), noted as (insert into delivery_attempts (delivery_id, number) select id, attempts from started)
     select * from started`,
    [id],
  );
}

export interface Outcome {
  status: 'pending' | 'delivered' | 'failed';
  statusCode: number | null;
  error: string | null;
  retryInMs: number;
}

/** Returns false if a later attempt has taken the delivery over. */
export async function finishAttempt(sql: Sql, { id, attempts }: DueDelivery, outcome: Outcome): Promise<boolean> {
  const { rowCount } = await sql.query(
    `with noted as (update delivery_attempts set status_code = $6, error = $4 where delivery_id = $1 and number = $2)
     update deliveries set status = $3, last_error = $4, next_attempt_at = now() + $5 * interval '1 ms',
       finished_at = case when $3 <> 'pending' then now() end
     where id = $1 and attempts = $2`,
    [id, attempts, outcome.status, outcome.error, outcome.retryInMs, outcome.statusCode],
  );
  return rowCount === 1;
}

/** Records a message that was sent at once and never waited in the outbox. */
export async function recordDirectDelivery(
  sql: Sql,
  channelId: string,
  { message_id, event }: Pick<Delivery<{ type: string }>, 'message_id' | 'event'>,
  { status, statusCode, error }: Omit<Outcome, 'retryInMs'>,
): Promise<void> {
  await sql.query(
    `with sent as (
       insert into deliveries (channel_id, message_id, type, event, status, last_error, attempts, finished_at)
       select id, $2, $3, $4, $5, $6, 1, now() from channels where id = $1 for key share returning id
     ) insert into delivery_attempts (delivery_id, number, status_code, error) select id, 1, $7, $6 from sent`,
    [channelId, message_id, event.type, JSON.stringify(event), status, error, statusCode],
  );
}

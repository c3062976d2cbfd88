import { decideRetry } from '../alerts/rules/retry.ts';
import { PACE_MS, sendMessage } from '../alerts/send.ts';
import { takeDelivery } from '../alerts/take-delivery.ts';
import type { Context } from '../scans/context.ts';
import { transaction } from '../store/database.ts';
import { finishAttempt, keepBusy } from '../store/delivery-attempts.ts';
import type { JobData } from './queues.ts';

export async function runDeliveryJob(context: Context, { deliveryId }: JobData['deliveries']): Promise<void> {
  const { db, log } = context;
  const taken = await transaction(db, (sql) => takeDelivery(sql, deliveryId));
  if (!taken) return;
  const { channel, delivery } = taken;
  const outcome = decideRetry(await sendMessage(context, channel, delivery), delivery, new Date());
  if (outcome.error) log.warn({ channel: channel.name, ...outcome }, 'An alert was not delivered');

  // Two statements, so no lock is held across them. A crash between them only leaves the lease to run out.
  if (!(await finishAttempt(db, delivery, outcome))) return;
  await keepBusy(db, channel.id, PACE_MS[channel.type]);
  setTimeout(context.wake, PACE_MS[channel.type] + 1).unref();
}

import { decideRetry } from '../alerts/rules/retry.ts';
import { PACE_MS, sendMessage } from '../alerts/send.ts';
import { takeDelivery } from '../alerts/take-delivery.ts';
import type { Context } from '../scans/context.ts';
import { transaction } from '../store/database.ts';
import { finishAttempt, keepBusy } from '../store/delivery-attempts.ts';
import { outlastOutage } from './outlast.ts';
import type { JobData } from './queues.ts';

/** A message whose outcome is not saved is sent again. */
const SAVE_MS = 10 * 60_000;

export async function runDeliveryJob(
  context: Context,
  { deliveryId }: JobData['deliveries'],
  stopping: AbortSignal,
): Promise<void> {
  const { db, log } = context;
  const taken = await transaction(db, (sql) => takeDelivery(sql, deliveryId));
  if (!taken) return;
  const { channel, delivery } = taken;
  const outcome = decideRetry(await sendMessage(context, channel, delivery), delivery, new Date());
  if (outcome.error) log.warn({ channel: channel.name, ...outcome }, 'An alert was not delivered');

  // Two statements, so no lock is held across them. A crash between them only leaves the lease to run out.
  await outlastOutage(log, SAVE_MS, stopping, async () => {
    if (await finishAttempt(db, delivery, outcome)) await keepBusy(db, channel.id, PACE_MS[channel.type]);
  });
  setTimeout(context.wake, PACE_MS[channel.type] + 1).unref();
}

import type { AlertEvent } from '../alerts/event.ts';
import { SEND_TIMEOUT_MS, sendDelivery } from '../alerts/send.ts';
import type { Context } from '../scans/context.ts';
import { leaseDelivery, saveDeliveryOutcome } from '../store/deliveries.ts';
import type { JobData } from './queues.ts';

export async function runDeliveryJob(
  { db, vault, log }: Context,
  { deliveryId }: JobData['deliveries'],
): Promise<void> {
  const delivery = await leaseDelivery<AlertEvent>(db, deliveryId, 2 * SEND_TIMEOUT_MS);
  if (!delivery) return;
  const outcome = await sendDelivery(delivery, vault.open(delivery.sealed_url));
  await saveDeliveryOutcome(db, delivery, outcome);
  if (outcome.status !== 'delivered') log.warn({ channel: delivery.channel, ...outcome }, 'An alert was not delivered');
}

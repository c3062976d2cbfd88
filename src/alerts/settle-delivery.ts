import { finishAttempt, keepBusy, lockAttempt, recordDirectDelivery } from '../store/channels/attempts.ts';
import { type Channel, lockChannel } from '../store/channels/channels.ts';
import { hurryDeliveries } from '../store/channels/deliveries.ts';
import { noteAnswer, noteMissed } from '../store/channels/health.ts';
import { failDeliveries, replaceUndo, restoreTold, unsentDeliveries } from '../store/channels/losses.ts';
import type { Sql } from '../store/database.ts';
import { catchUp } from './catch-up.ts';
import { foldBacklog } from './fold.ts';
import { noteIncident } from './incidents.ts';
import { decideLoss } from './rules/loss.ts';
import { type Answer, catchUpDelay, decideRetry, type RetryDecision } from './rules/retry.ts';
import type { Outgoing } from './send.ts';
import { ADAPTERS } from './send.ts';
import type { Taken } from './take-delivery.ts';

/** Saves what came of an attempt, in a transaction. Returns nothing if the delivery has moved on without it. */
export async function settleDelivery(
  sql: Sql,
  { channel: asked, delivery }: Taken,
  answer: Answer,
): Promise<RetryDecision | undefined> {
  const held = await lockAttempt(sql, asked.id, delivery);
  if (!held) return undefined;
  const { channel, othersWait, now } = held;
  const outcome = decideRetry(answer, { ...delivery, othersWait }, now, Math.random());
  const outdated = answer.error && !sameAddress(asked, channel);
  // Before any update of the channel: a commit that waits for its lock would go on with the row as it was before that.
  if (!outdated && outcome.status === 'failed')
    await giveUp(sql, channel, answer.never === 'any_message' ? null : delivery.id, now);
  await keepBusy(sql, channel.id, ADAPTERS[channel.type].paceMs);
  if (outdated) {
    await finishAttempt(sql, delivery, { ...outcome, status: 'pending', retryInMs: 0 });
    return undefined;
  }

  await noteAnswer(sql, channel.id, answer.warning ?? answer.error);
  await finishAttempt(sql, delivery, outcome);
  if (outcome.status === 'delivered') await noteIncident(sql, channel, delivery.event);
  if (outcome.status === 'delivered' && delivery.attempts > 1 && channel.summarize) {
    await foldBacklog(sql, channel.id, now);
  }
  return outcome;
}

/** Saves what came of a test message, in a transaction. One that arrives shows that the channel works again. */
export async function settleTest(
  sql: Sql,
  asked: Channel,
  message: Outgoing,
  answer: Answer,
  now: Date,
): Promise<void> {
  const channel = await lockChannel(sql, asked.name);
  if (!channel || !sameAddress(asked, channel)) return;
  await recordDirectDelivery(sql, channel.id, message, answer);
  await noteAnswer(sql, channel.id, answer.warning ?? answer.error);
  if (answer.never === 'any_message') await giveUp(sql, channel, null, now);
  if (answer.error) return;
  await hurryDeliveries(sql, channel.id);
  if (channel.catch_up_at) await catchUp(sql, channel, now);
}

/** An answer from an address that was replaced meanwhile says nothing about the new one. */
function sameAddress(before: Channel, after: Channel): boolean {
  return before.sealed_url.equals(after.sealed_url) && before.sealed_secret.equals(after.sealed_secret);
}

/** Gives up one waiting message or, given null, all of them and the channel too. What they said counts as untold. */
async function giveUp(sql: Sql, channel: Channel, deliveryId: string | null, now: Date): Promise<void> {
  // No commit may go on to write a message that leans on what the channel was thought to know.
  await lockChannel(sql, channel.name);
  const disable = deliveryId === null;
  const loss = decideLoss(await unsentDeliveries(sql, channel.id), ({ id }) => disable || id === deliveryId);
  await failDeliveries(sql, loss.ids);
  for (const { id, undo } of loss.heirs) await replaceUndo(sql, id, undo);
  await restoreTold(sql, channel.id, loss.undo);
  if (disable || loss.undo.length > 0) {
    await noteMissed(sql, channel.id, catchUpDelay(channel.failing_since, now), disable);
  }
}

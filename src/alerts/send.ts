import { request } from 'undici';
import type { Delivery, DeliveryOutcome } from '../store/deliveries.ts';
import type { AlertEvent } from './event.ts';
import { renderSlack } from './slack.ts';

export const SEND_TIMEOUT_MS: number = 10_000;
const MAX_WAIT_MS = 60 * 60_000;
/** With the waits below, about a day. */
const MAX_ATTEMPTS = 36;

/** Makes one attempt. The URL is a secret, so an outcome quotes neither it nor what the receiver said. */
export async function sendDelivery(delivery: Delivery<AlertEvent>, url: string): Promise<DeliveryOutcome> {
  try {
    const { statusCode, headers, body } = await request(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': 'driftsieve', 'webhook-id': delivery.message_id },
      body: JSON.stringify(delivery.type === 'slack' ? renderSlack(delivery.event) : delivery.event),
      signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
    });
    await body.dump();
    if (statusCode >= 200 && statusCode < 300) return { status: 'delivered' };
    const error = `The receiver answered ${statusCode}.`;
    const passing = statusCode === 408 || statusCode === 429 || statusCode >= 500;
    return passing ? retry(delivery, error, Number(headers['retry-after']) * 1000) : { status: 'failed', error };
  } catch (error) {
    const { code, name } = error as NodeJS.ErrnoException;
    return retry(delivery, `The receiver did not answer (${typeof code === 'string' ? code : name}).`);
  }
}

function retry({ attempts }: Delivery<AlertEvent>, error: string, askedMs: number = 0): DeliveryOutcome {
  if (attempts >= MAX_ATTEMPTS) return { status: 'failed', error };
  return { status: 'pending', error, retryInMs: Math.min(askedMs > 0 ? askedMs : 500 * 2 ** attempts, MAX_WAIT_MS) };
}

import type { Outcome } from '../../store/delivery-attempts.ts';
import { after, DAY_MS } from './decision.ts';

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 15 * 60_000;
const GIVE_UP_AFTER_MS = 3 * DAY_MS;
const PASSING = [408, 425, 429];

/** What came of one request. */
export interface Answer {
  /** Null if the receiver did not answer. */
  statusCode: number | null;
  /** Null if the message was accepted. */
  error: string | null;
  retryAfter?: string;
}

export interface RetryDecision extends Outcome {
  reason: 'accepted' | 'refused' | 'too_old' | 'asked_to_wait' | 'backing_off';
}

export function decideRetry(
  answer: Answer,
  delivery: { attempts: number; created_at: Date },
  now: Date,
): RetryDecision {
  const { statusCode, error } = answer;
  const base = { statusCode, error, retryInMs: 0 };
  if (error === null) return { ...base, reason: 'accepted', status: 'delivered' };
  if (statusCode !== null && statusCode < 500 && !PASSING.includes(statusCode)) {
    return { ...base, reason: 'refused', status: 'failed' };
  }
  if (now >= after(delivery.created_at, GIVE_UP_AFTER_MS)) return { ...base, reason: 'too_old', status: 'failed' };

  const askedMs = waitAskedFor(answer.retryAfter ?? '', now);
  if (askedMs > 0) return { ...base, reason: 'asked_to_wait', status: 'pending', retryInMs: Math.min(askedMs, DAY_MS) };
  const retryInMs = Math.min(FIRST_WAIT_MS * 2 ** (delivery.attempts - 1), LONGEST_WAIT_MS);
  return { ...base, reason: 'backing_off', status: 'pending', retryInMs };
}

/** `Retry-After` holds seconds or a date. */
function waitAskedFor(header: string, now: Date): number {
  const seconds = Number(header);
  return Number.isNaN(seconds) ? Date.parse(header) - now.getTime() : seconds * 1000;
}

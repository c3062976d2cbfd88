import { type Dispatcher, request } from 'undici';
import type { Channel } from '../store/channels.ts';
import type { Vault } from '../store/vault.ts';
import type { AlertEvent } from './event.ts';
import { linksTo } from './links.ts';
import type { Answer } from './rules/retry.ts';
import { signedHeaders } from './signature.ts';
import { renderSlack } from './slack/render.ts';
import { renderWebhook } from './webhook.ts';

export const SEND_TIMEOUT_MS: number = 10_000;

/** The pause after each request. Slack takes one message a second on a webhook. */
export const PACE_MS: Record<Channel['type'], number> = { slack: 1000, webhook: 100 };

/** A receiver can echo the URL, which is a secret, so these are the only words of an answer that are kept. */
const SLACK_ERRORS =
  /^(action_prohibited|channel_is_archived|channel_not_found|invalid_(blocks|payload|token)|no_(active_hooks|service|team)|posting_to_general_channel_denied|rate_limited|team_disabled)\s*$/;

/** Makes one request. Redirects are not followed. */
export async function sendMessage(
  { vault, publicUrl }: { vault: Vault; publicUrl?: string },
  channel: Channel,
  { message_id, event }: { message_id: string; event: AlertEvent },
): Promise<Answer> {
  const isSlack = channel.type === 'slack';
  const body = JSON.stringify((isSlack ? renderSlack : renderWebhook)(event, linksTo(publicUrl)));
  const identity = isSlack
    ? { 'webhook-id': message_id }
    : signedHeaders(vault.open(channel.sealed_secret), message_id, body, new Date());
  try {
    const response = await request(vault.open<string>(channel.sealed_url), {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': 'driftsieve', ...identity },
      body,
      signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
    });
    return await readAnswer(response);
  } catch (error) {
    const { code, name } = error as NodeJS.ErrnoException;
    return { statusCode: null, error: `The receiver did not answer (${typeof code === 'string' ? code : name}).` };
  }
}

async function readAnswer({ statusCode, headers, body }: Dispatcher.ResponseData): Promise<Answer> {
  // The status has been given, whatever becomes of the rest.
  const [start] = await body
    .take(1)
    .toArray()
    .catch((): unknown[] => []);
  if (statusCode >= 200 && statusCode < 300) return { statusCode, error: null };
  const said = SLACK_ERRORS.exec(String(start))?.[1];
  const error = `The receiver answered ${statusCode}${said ? ` (${said})` : ''}.`;
  return { statusCode, error, retryAfter: headers['retry-after']?.toString() };
}

import type { Vault } from '../store/access/vault.ts';
import { CHANNEL_TYPES, type Channel } from '../store/channels/channels.ts';
import { type Adapter, SEND_TIMEOUT_MS } from './adapters/adapter.ts';
import { email } from './adapters/email.tsx';
import { pagerduty } from './adapters/pagerduty.ts';
import { slack } from './adapters/slack.ts';
import { teams } from './adapters/teams.ts';
import { webhook } from './adapters/webhook.ts';
import type { AlertEvent } from './event.ts';
import { linksTo } from './links.ts';
import type { Answer } from './rules/retry.ts';

export const ADAPTERS: Record<Channel['type'], Adapter> = { slack, teams, email, pagerduty, webhook };

export const TYPES_WITH_INCIDENTS: Channel['type'][] = CHANNEL_TYPES.filter((type) => ADAPTERS[type].keepsIncidents);

export interface Outgoing {
  message_id: string;
  event: AlertEvent;
}

export function sendMessage(
  { vault, publicUrl }: { vault: Vault; publicUrl?: string },
  { type, to, from, sealed_url, sealed_secret }: Channel,
  { message_id: id, event }: Outgoing,
): Promise<Answer> {
  const opened = { url: new URL(vault.open<string>(sealed_url)), secret: vault.open<string>(sealed_secret) };
  const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
  return ADAPTERS[type].send({ id, event, links: linksTo(publicUrl), to, from, signal, ...opened });
}

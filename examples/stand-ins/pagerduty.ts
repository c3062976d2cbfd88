import { type Api, type StandInServer, serve } from './server.ts';

interface Stored {
  id: string;
  name: string;
}

export interface Policy extends Stored {
  escalation_rules: { id?: string; targets: { id: string; type: string }[] }[];
}

export interface Schedule extends Stored {
  schedule_layers: { id?: string; name: string; users: { user: { id: string } }[] }[];
}

/** How a stored object comes back on a read. */
export interface Quirks {
  policy?(stored: Policy): Policy;
  schedule?(stored: Schedule): Schedule;
}

export interface PagerDuty extends StandInServer {
  policies: Map<string, Policy>;
  schedules: Map<string, Schedule>;
}

export async function startPagerDuty(quirks: Quirks): Promise<PagerDuty> {
  const policies = new Map<string, Policy>();
  const schedules = new Map<string, Schedule>();
  let ids = 0;
  const newId = (): string => `P${String(++ids).padStart(6, '0')}`;
  const withId = <T extends { id?: string }>(part: T): T => ({ ...part, id: part.id || newId() });

  function policy(id: string, sent?: Policy): unknown {
    if (sent) policies.set(id, { ...sent, id, escalation_rules: sent.escalation_rules.map(withId) });
    const stored = policies.get(id);
    return stored && { escalation_policy: quirks.policy?.(stored) ?? stored };
  }

  function schedule(id: string, sent?: Schedule): unknown {
    if (sent) schedules.set(id, { ...sent, id, schedule_layers: sent.schedule_layers.map(withId) });
    const stored = schedules.get(id);
    if (!stored) return undefined;
    const read = quirks.schedule?.(stored) ?? stored;
    // PagerDuty lists the last layer first, and the provider turns the list round again.
    return { schedule: { ...read, schedule_layers: read.schedule_layers.toReversed() } };
  }

  const api: Api = (method, path, body) => {
    const [, collection, pathId = ''] = path.split('/');
    const id = method === 'POST' ? newId() : pathId;
    const sent = body as { escalation_policy?: Policy; schedule?: Schedule } | undefined;
    if (collection === 'abilities') return { abilities: [] };
    if (collection === 'escalation_policies') return policy(id, sent?.escalation_policy);
    if (collection === 'schedules') return schedule(id, sent?.schedule);
    return undefined;
  };

  const server = await serve(api, 'api.pagerduty.com');
  return { ...server, env: { ...server.env, PAGERDUTY_TOKEN: 'stand-in' }, policies, schedules };
}

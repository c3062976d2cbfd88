import { resourceName, serveGoogle } from './google.ts';
import type { Api, StandInServer } from './server.ts';

export interface PubSubResource {
  name: string;
  [field: string]: unknown;
}

export interface PubSub extends StandInServer {
  /** Topics and subscriptions, by full name. */
  resources: Map<string, PubSubResource>;
}

/** The Pub/Sub API. It stores no null, which is what the provider sends for an empty `retry_policy`. */
export async function startPubSub(): Promise<PubSub> {
  const resources = new Map<string, PubSubResource>();
  const policies = new Map<string, object>();
  let revisions = 0;
  const etag = (): string => btoa(`revision-${revisions}`);

  function store(name: string, fields: object): void {
    const merged = Object.entries({ ...resources.get(name), ...fields }).filter(([, value]) => value !== null);
    resources.set(name, { ...Object.fromEntries(merged), name });
  }

  const api: Api = (method, path, body) => {
    const [name = '', verb] = resourceName(path).split(':');
    const sent = body as { policy?: object; subscription?: object; topic?: object };
    if (verb === 'setIamPolicy') {
      revisions++;
      policies.set(name, { ...sent.policy, etag: etag() });
    }
    if (verb) return policies.get(name) ?? { etag: etag() };
    if (method === 'PUT') store(name, sent);
    if (method === 'PATCH') store(name, sent.subscription ?? sent.topic ?? {});
    return resources.get(name);
  };

  return { ...(await serveGoogle(api, 'GOOGLE_PUBSUB_CUSTOM_ENDPOINT')), resources };
}

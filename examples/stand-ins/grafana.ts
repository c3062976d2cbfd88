import { type Api, type StandInServer, serve } from './server.ts';
import type { Reorder } from './shuffle.ts';

export interface Integration {
  name: string;
  dynamic_labels?: { key: { name: string }; value: { name: string } }[];
}

export interface Grafana extends StandInServer {
  integrations: Map<string, Integration>;
}

/** The Grafana OnCall API, which lists an integration's dynamic labels in no set order. */
export async function startGrafana(reorder: Reorder): Promise<Grafana> {
  const integrations = new Map<string, Integration>();

  const api: Api = (method, path, body) => {
    const match = /^\/api\/v1\/integrations\/(\w*)/.exec(path);
    if (!match) return undefined;
    const id = method === 'POST' ? `CINTEGRATION${integrations.size + 1}` : (match[1] ?? '');
    if (body) integrations.set(id, { ...integrations.get(id), ...(body as Integration) });
    const stored = integrations.get(id);
    return (
      stored && {
        ...stored,
        id,
        link: `https://oncall.example.test/integrations/${id}/`,
        templates: {},
        default_route: { id: `R${id}` },
        dynamic_labels: reorder(stored.dynamic_labels ?? []),
      }
    );
  };

  const server = await serve(api);
  const env = {
    ...server.env,
    GRAFANA_URL: server.url,
    GRAFANA_AUTH: 'stand-in',
    GRAFANA_ONCALL_URL: server.url,
    GRAFANA_ONCALL_ACCESS_TOKEN: 'stand-in',
  };
  return { ...server, env, integrations };
}

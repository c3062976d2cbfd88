import { resourceName, serveGoogle } from './google.ts';
import type { Api, StandInServer } from './server.ts';

export interface ComputeResource {
  name: string;
  failoverPolicy?: {
    disableConnectionDrainOnFailover?: boolean;
    dropTrafficIfUnhealthy?: boolean;
    failoverRatio?: number;
  };
}

export interface Compute extends StandInServer {
  /** Health checks and backend services, by full name. */
  resources: Map<string, ComputeResource>;
}

const LINK = 'https://www.googleapis.com/compute/v1';

/** The Compute Engine API, which drops a failover policy that holds only default values. */
export async function startCompute(): Promise<Compute> {
  const resources = new Map<string, ComputeResource>();

  function write(name: string, { failoverPolicy, ...fields }: ComputeResource): object {
    const meaningful = Object.values(failoverPolicy ?? {}).some(Boolean);
    resources.set(name, meaningful ? { ...fields, failoverPolicy } : fields);
    return { name: 'operation', status: 'DONE', targetLink: `${LINK}/${name}`, selfLink: `${LINK}/operation` };
  }

  const api: Api = (method, path, body) => {
    const name = resourceName(path);
    const sent = body as ComputeResource;
    if (method === 'POST') return write(`${name}/${sent.name}`, sent);
    if (method === 'PUT') return write(name, sent);
    const stored = resources.get(name);
    return stored && { ...stored, selfLink: `${LINK}/${name}`, fingerprint: btoa(stored.name) };
  };

  return { ...(await serveGoogle(api, 'GOOGLE_COMPUTE_CUSTOM_ENDPOINT')), resources };
}

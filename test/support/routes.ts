import type { RouteEntry } from '../../src/api/auth.ts';
import type { Client } from './client.ts';

/** Every route and page that the running service has. */
export async function routeTable(api: Client): Promise<RouteEntry[]> {
  return (await api.get('/v1/routes')).items;
}

/** A route's path with the same value for each of its parameters. */
export const fill = (path: string, value: string) => path.replace(/:\w+|\*/g, value);

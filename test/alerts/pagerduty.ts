import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { Body } from '../support/client.ts';

export const KEY = '0123456789abcdef0123456789abcdef';

/** The Events API v2 as its docs describe it, for one integration key and one test. */
export async function startEventsApi(routingKey: string) {
  const open = new Map<string, Body>();
  const events: Body[] = [];
  const state = { throttled: 0 };
  const server = createServer(async (request, response) => {
    const event: Body = await json(request);
    const { routing_key, event_action, dedup_key, payload } = event;
    if (state.throttled-- > 0) return void response.writeHead(429).end();
    if (routing_key !== routingKey) return void response.writeHead(400).end(`Invalid routing key ${routing_key}`);
    const isWhole =
      payload?.summary.length <= 1024 &&
      payload.source &&
      ['critical', 'error', 'warning', 'info'].includes(payload.severity);
    if (!(event_action === 'trigger' ? isWhole : event_action === 'resolve' && dedup_key))
      return void response.writeHead(400).end('{"status":"invalid event"}');
    events.push(event);
    if (event_action === 'resolve') open.delete(dedup_key);
    else open.set(dedup_key, payload);
    response.writeHead(202).end(JSON.stringify({ status: 'success', message: 'Event processed', dedup_key }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v2/enqueue`;
  return { url, events, state, incidents: () => [...open.values()], keys: () => [...open.keys()].sort() };
}

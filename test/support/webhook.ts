import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Body } from './client.ts';

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: Body;
  /** 0 if it got no answer. */
  status: number;
  at: number;
}

/** A webhook receiver on loopback. Any path under `url` works. */
export async function startWebhook() {
  const requests: Received[] = [];
  const answers: { status: number; headers?: Record<string, string>; body?: string }[] = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => null);
    if (raw === null) return;
    const { status, headers, body = 'ok' } = answers.shift() ?? { status: 200 };
    const path = request.url ?? '';
    requests.push({ path, headers: request.headers, raw, body: JSON.parse(raw), status, at: Date.now() });
    if (status > 0) response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Every request, accepted or not. */
    requests,
    /** The bodies of the accepted requests. */
    messages: () => requests.filter(({ status }) => status >= 200 && status < 300).map(({ body }) => body),
    /** How to answer the next requests; status 0 leaves one hanging. Later ones get 200. */
    answerWith: (...next: typeof answers) => void answers.push(...next),
    answerNormally: () => void answers.splice(0),
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

export type Webhook = Awaited<ReturnType<typeof startWebhook>>;

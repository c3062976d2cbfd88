import { once } from 'node:events';
import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../examples/stand-ins/server.ts';
import { seededShuffle } from '../../examples/stand-ins/shuffle.ts';
import { startWebhook } from '../support/webhook.ts';

test('a stand-in tunnels to its own host and refuses any other', async () => {
  const standIn = await serve(() => ({}), 'api.example.test');
  onTestFinished(standIn.close);
  const other = await startWebhook();
  onTestFinished(other.stop);

  async function tunnel(path: string) {
    const [response, socket] = await once(request(standIn.url, { method: 'CONNECT', path }).end(), 'connect');
    socket.destroy();
    return response.statusCode;
  }

  expect(await tunnel('api.example.test:443')).toBe(200);
  expect(await tunnel(new URL(other.url).host)).toBe(403);
});

test('a seed gives the same run of varied orders every time', () => {
  const orders = (seed: number) => {
    const shuffle = seededShuffle(seed);
    return Array.from({ length: 10 }, () => shuffle([...'abcde']).join(''));
  };
  expect(orders(1)).toEqual(orders(1));
  expect(orders(1)).not.toEqual(orders(2));
  expect(new Set(orders(1)).size).toBeGreaterThan(5);
  expect(new Set(orders(1).map((order) => [...order].sort().join('')))).toEqual(new Set(['abcde']));
});

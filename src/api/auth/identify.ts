import { timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { LRUCache } from 'lru-cache';
import { type Actor, hashToken, useToken } from '../../store/tokens.ts';
import { Problem } from '../problem.ts';

/** Whoever holds DRIFTSIEVE_ADMIN_TOKEN. */
export const ADMIN: Actor = { name: 'admin', role: 'admin', workspaces: null };

const FAILURES_ALLOWED = 30;
const WINDOW_MS = 60_000;

/** Finds a token's holder. With `reply`, a bad token counts against the client, which gets 429 past the limit. */
export type Identify = (token: string, reply?: FastifyReply) => Promise<Actor | undefined>;

export function tokenChecker(app: FastifyInstance, adminToken: string | undefined): Identify {
  const adminHash = adminToken && hashToken(adminToken);
  const failures = new LRUCache<string, number>({ max: 10_000, ttl: WINDOW_MS, noUpdateTTL: true });

  function countFailure(reply: FastifyReply): void {
    const address = reply.request.ip;
    const count = (failures.get(address) ?? 0) + 1;
    failures.set(address, count);
    if (count <= FAILURES_ALLOWED) return;
    if (count === FAILURES_ALLOWED + 1) app.log.warn({ address }, 'Too many bad tokens came from one address');
    const seconds = Math.max(1, Math.ceil(failures.getRemainingTTL(address) / 1000));
    reply.header('retry-after', seconds);
    throw new Problem(429, `The token is not valid, and too many such have come from this address. Wait ${seconds}s.`);
  }

  // The limit is looked at only after a failure: behind a proxy, everyone shares one address.
  return async (token, reply) => {
    if (adminHash && timingSafeEqual(hashToken(token), adminHash)) return ADMIN;
    const actor = await useToken(app.context.db, token);
    if (!actor && reply) countFailure(reply);
    return actor;
  };
}

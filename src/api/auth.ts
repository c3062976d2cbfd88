import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { Problem } from './problem.ts';

export type Role = 'viewer' | 'operator' | 'admin' | 'push';

/** Who made a request. */
export interface Actor {
  name: string;
  role: Role;
  /** The workspaces that a push token may push to. Null for every other role. */
  workspaces: string[] | null;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on every route but the public ones. */
    actor: Actor;
  }
  interface FastifyContextConfig {
    /** The least that a token must be allowed to do. Every route declares one. */
    role?: Role | 'public';
  }
}

/** Guards every route added after it, before the body is read. The admin token has every role. */
export function requireRoles(app: FastifyInstance, adminToken: string | undefined): void {
  const adminHash = adminToken && sha256(adminToken);

  app.decorateRequest('actor');
  app.addHook('onRoute', ({ method, url, config }) => {
    if (!config?.role) throw new Error(`The route ${method} ${url} declares no role in its config.`);
  });

  app.addHook('onRequest', async (request) => {
    if (request.is404 || request.routeOptions.config.role === 'public') return;
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (!token) throw new Problem(401, 'Send a token in the header "Authorization: Bearer <token>".');
    if (!adminHash || !timingSafeEqual(sha256(token), adminHash)) throw new Problem(401, 'The token is not valid.');
    request.actor = { name: 'admin', role: 'admin', workspaces: null };
  });
}

function sha256(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

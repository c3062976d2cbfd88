import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { Problem } from './problem.ts';

export type Role = 'viewer' | 'operator' | 'admin' | 'push';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The least that a token must be allowed to do. Every route declares one. */
    role?: Role | 'public';
  }
}

/** Guards every route added after it, before the body is read. The admin token has every role. */
export function requireRoles(app: FastifyInstance, adminToken: string | undefined): void {
  const adminHash = adminToken && sha256(adminToken);

  app.addHook('onRoute', ({ method, url, config }) => {
    if (!config?.role) throw new Error(`The route ${method} ${url} declares no role in its config.`);
  });

  app.addHook('onRequest', async (request) => {
    if (request.is404 || request.routeOptions.config.role === 'public') return;
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (!token) throw new Problem(401, 'Send a token in the header "Authorization: Bearer <token>".');
    if (!adminHash || !timingSafeEqual(sha256(token), adminHash)) throw new Problem(401, 'The token is not valid.');
  });
}

function sha256(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

import cookie from '@fastify/cookie';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Actor, Role } from '../store/tokens.ts';
import { type Identify, tokenChecker } from './auth/identify.ts';
import { guardPage, sessionActor, signInPath } from './auth/session.ts';
import { Problem } from './problem.ts';

export interface RouteEntry {
  method: string;
  path: string;
  role: Role | 'public';
  page: boolean;
}

declare module 'fastify' {
  interface FastifyInstance {
    identify: Identify;
    routeTable: RouteEntry[];
  }
  interface FastifyRequest {
    /** Set on every route but the public ones. */
    actor: Actor;
  }
  interface FastifyContextConfig {
    /** The least that a token must be allowed to do. Every route declares one. */
    role?: Role | 'public';
    /** For a browser: takes the sign-in cookie, refuses other sites' forms, and sends strangers to sign in. */
    page?: boolean;
  }
}

/** The roles that may call a route, by the role that it declares. */
const ADMITTED: Record<Role, Role[]> = {
  viewer: ['viewer', 'operator', 'admin'],
  operator: ['operator', 'admin'],
  admin: ['admin'],
  push: ['push', 'operator', 'admin'],
};

/** Guards every route added after it, before the body is read. */
export function requireRoles(app: FastifyInstance, adminToken: string | undefined): void {
  app.register(cookie, { hook: false });
  app.decorate('identify', tokenChecker(app, adminToken));
  app.decorate('routeTable', []);
  app.decorateRequest('actor');

  app.addHook('onRoute', ({ method: methods, url: path, config: { role, page = false } = {} }) => {
    if (!role) throw new Error(`The route ${methods} ${path} declares no role in its config.`);
    for (const method of [methods].flat()) if (method !== 'HEAD') app.routeTable.push({ method, path, role, page });
  });

  app.addHook('onRequest', async (request, reply) => {
    const { role, page } = request.routeOptions.config;
    if (page) guardPage(request, reply);
    if (request.is404 || role === 'public') return;

    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    // On a page the cookie goes first: a proxy that signs people in may add a Bearer header of its own.
    const actor = (page && (await sessionActor(request))) || (token && (await app.identify(token, reply)));
    if (!actor && page) return reply.redirect(signInPath(request), 303);
    if (!actor && token) throw new Problem(401, 'The token is not valid. It may have expired or been revoked.');
    if (!actor) throw new Problem(401, 'Send a token in the header "Authorization: Bearer <token>".');
    authorize(actor, role ?? 'admin', request);
    request.actor = actor;
  });
}

/** Whether a role includes another, as when a page decides which buttons to show. */
export function hasRole(actor: Actor, role: Role): boolean {
  return ADMITTED[role].includes(actor.role);
}

function authorize(actor: Actor, role: Role, request: FastifyRequest): void {
  if (!hasRole(actor, role)) {
    const needed = new Intl.ListFormat('en', { type: 'disjunction' }).format(ADMITTED[role]);
    throw new Problem(403, `This needs the role ${needed}. The token "${actor.name}" has the role ${actor.role}.`);
  }
  const { name = '' } = request.params as { name?: string };
  if (actor.workspaces && !actor.workspaces.includes(name)) {
    throw new Problem(403, `The token "${actor.name}" may not push to this workspace.`);
  }
}

import type { FastifyInstance, FastifyRequest } from 'fastify';
import { confirmAuditEntry, deleteAuditEntry, insertAuditEntry } from '../store/audit-log.ts';
import { onlyReads } from './auth/session.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** False for a route that is no GET and yet changes no setting, such as a preview. */
    audit?: boolean;
  }
}

/** Logs every changing route added after it. The entry is written first, so that no crash leaves a change without one. */
export function auditChanges(app: FastifyInstance): void {
  const { db } = app.context;
  const entries = new WeakMap<FastifyRequest, string>();

  app.addHook('preHandler', async (request) => {
    const { config, url } = request.routeOptions;
    if (onlyReads(request) || !request.actor || !(config.audit ?? config.role !== 'push')) return;
    const attempt = {
      actor: request.actor.name,
      action: `${request.method} ${url}`,
      target: request.url.split('?')[0] ?? '',
      fields: fieldsOf(request),
    };
    entries.set(request, await insertAuditEntry(db, attempt));
  });

  app.addHook('onSend', async (request, reply) => {
    const id = entries.get(request);
    const { statusCode } = reply;
    // After an error of our own, the change may or may not have been made.
    if (!id || statusCode >= 500) return;
    const created = statusCode === 201 ? reply.getHeader('location')?.toString() : undefined;
    await (statusCode < 400 ? confirmAuditEntry(db, id, created) : deleteAuditEntry(db, id)).catch((err) =>
      request.log.error({ err }, 'The outcome of a change is missing from the audit log'),
    );
  });
}

/** Without a schema to vouch for them, even the keys of a body could be anything. */
function fieldsOf({ body, routeOptions }: FastifyRequest): string[] {
  return routeOptions.schema?.body && body && typeof body === 'object' && !Array.isArray(body) ? Object.keys(body) : [];
}

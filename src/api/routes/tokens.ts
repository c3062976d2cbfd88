import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import { parseDuration } from '../../scans/duration.ts';
import { insertToken, listTokens, revokeToken } from '../../store/tokens.ts';
import { ADMIN } from '../auth/identify.ts';
import { invalid, nameTaken, notFound } from '../problem.ts';
import { BY_NUMBER, DEFAULT_LIMIT, NameParams, NoContent, PageOf, paging, Strict } from '../schemas/common.ts';
import { IssuedToken, NewToken, Token } from '../schemas/token.ts';

const routes: FastifyPluginAsyncTypebox = async (app) => {
  const { db } = app.context;

  app.post(
    '/v1/tokens',
    { config: { role: 'admin' }, schema: { summary: 'Make a token', body: NewToken, response: { 201: IssuedToken } } },
    async ({ actor, body: { name, role, workspaces = null, expires_in } }, reply) => {
      if (name === ADMIN.name) throw invalid({ field: 'name', message: 'is kept for DRIFTSIEVE_ADMIN_TOKEN' });
      if (role === 'push' && !workspaces) throw invalid({ field: 'workspaces', message: 'is required to push' });
      if (role !== 'push' && workspaces) throw invalid({ field: 'workspaces', message: 'is only for the role push' });
      const lifetime = parseDuration(expires_in ?? '');
      const expires_at = lifetime ? new Date(Date.now() + lifetime) : null;
      const token = await insertToken(db, { name, role, workspaces, expires_at, created_by: actor.name });
      if (!token) nameTaken('token', name);
      return reply
        .code(201)
        .headers({ location: `/v1/tokens/${name}`, 'cache-control': 'no-store' })
        .send(token);
    },
  );

  app.get(
    '/v1/tokens',
    {
      config: { role: 'admin' },
      schema: {
        summary: 'List tokens, newest first',
        querystring: Strict(paging(BY_NUMBER)),
        response: { 200: PageOf(Token) },
      },
    },
    ({ query }) => listTokens(db, { limit: DEFAULT_LIMIT, ...query }),
  );

  app.delete(
    '/v1/tokens/:name',
    {
      config: { role: 'admin' },
      schema: { summary: 'Revoke a token', params: NameParams, response: { 204: NoContent } },
    },
    async ({ params: { name } }, reply) => {
      // The name is not quoted: it could be the token itself, given by mistake.
      if (!(await revokeToken(db, name))) notFound('token of that name to revoke');
      return reply.code(204).send(null);
    },
  );
};

export default routes;

import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import Type from 'typebox';
import { Problem } from '../problem.ts';

const response = { 200: Type.Object({ status: Type.Literal('ok') }) };
const OK = { status: 'ok' } as const;

const routes: FastifyPluginAsyncTypebox = async (app) => {
  app.get(
    '/healthz',
    { config: { role: 'public' }, schema: { summary: 'Whether the process is alive', response } },
    () => OK,
  );

  app.get(
    '/readyz',
    { config: { role: 'public' }, schema: { summary: 'Whether the database and the queue answer', response } },
    async () => {
      await app.context.db.query('select').catch(unreachable('database'));
      await app.checkQueue().catch(unreachable('queue'));
      return OK;
    },
  );
};

function unreachable(part: string): () => never {
  return () => {
    throw new Problem(503, `The ${part} cannot be reached.`);
  };
}

export default routes;

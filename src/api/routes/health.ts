import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import Type from 'typebox';
import { Problem } from '../problem.ts';

const response = { 200: Type.Object({ status: Type.Literal('ok') }) };
const OK = { status: 'ok' } as const;
/** Whoever asks gives up long before a frozen server would time out. */
const PROBE_MS = 3000;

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
      await probe('database', app.context.db.query('select'));
      await probe('queue', app.checkQueue());
      return OK;
    },
  );
};

async function probe(part: string, check: Promise<unknown>): Promise<void> {
  const answered = check.then(
    () => true,
    () => false,
  );
  if (await Promise.race([answered, sleep(PROBE_MS, false, { ref: false })])) return;
  throw new Problem(503, `The ${part} cannot be reached.`);
}

export default routes;

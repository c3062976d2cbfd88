import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import Type from 'typebox';
import { changeDiscovery, requestDiscovery } from '../../scans/discovery/requests.ts';
import { deleteDiscovery, findDiscovery, listDiscoveries, type Discovery as Row } from '../../store/discoveries.ts';
import { nameTaken, notFound } from '../problem.ts';
import { BY_NAME, DEFAULT_LIMIT, NameParams, NoContent, PageOf, paging, Strict } from '../schemas/common.ts';
import { Discovery, DiscoveryChanges, DiscoverySummary, NewDiscovery } from '../schemas/discovery.ts';

const POLL_MS = 200;

const config = { role: 'admin' } as const;
const params = NameParams;
const querystring = Strict({
  wait: Type.Optional(Type.Integer({ minimum: 0, maximum: 300, description: 'Seconds to wait for its run to end' })),
});

const flatten = (row: Row): Row & Row['request'] => ({ ...row, ...row.request });
const noDiscovery = (name: string): never => notFound(`discovery named "${name}"`);

const routes: FastifyPluginAsyncTypebox = async (app) => {
  const { context } = app;

  async function afterWaiting(name: string, seconds: number = 0): Promise<Row & Row['request']> {
    for (const deadline = Date.now() + seconds * 1000; ; await sleep(POLL_MS)) {
      const row = (await findDiscovery(context.db, name)) ?? noDiscovery(name);
      if (row.status === 'succeeded' || row.status === 'failed' || Date.now() >= deadline) return flatten(row);
    }
  }

  app.post(
    '/v1/discoveries',
    {
      config,
      schema: {
        summary: 'Preview, register or follow the root modules of a repository or folder',
        querystring,
        body: NewDiscovery,
        response: { 201: Discovery },
      },
    },
    async ({ body: { name: given, ...request }, query }, reply) => {
      const { name } = (await requestDiscovery(context, given, request)) ?? nameTaken('discovery', given ?? '');
      const discovery = await afterWaiting(name, query.wait);
      return reply.code(201).header('location', `/v1/discoveries/${name}`).send(discovery);
    },
  );

  app.get(
    '/v1/discoveries',
    {
      config,
      schema: {
        summary: 'List discoveries',
        querystring: Strict(paging(BY_NAME)),
        response: { 200: PageOf(DiscoverySummary) },
      },
    },
    async ({ query }) => {
      const page = await listDiscoveries(context.db, { limit: DEFAULT_LIMIT, ...query });
      return { ...page, items: page.items.map(flatten) };
    },
  );

  app.get(
    '/v1/discoveries/:name',
    {
      config,
      schema: { summary: 'Read a discovery and what it found', params, querystring, response: { 200: Discovery } },
    },
    ({ params: { name }, query }) => afterWaiting(name, query.wait),
  );

  app.patch(
    '/v1/discoveries/:name',
    {
      config,
      schema: {
        summary: 'Change a discovery, or nothing, and run it again',
        params,
        querystring,
        body: DiscoveryChanges,
        response: { 200: Discovery },
      },
    },
    async ({ params: { name }, query, body }) =>
      (await changeDiscovery(context, name, body)) ? afterWaiting(name, query.wait) : noDiscovery(name),
  );

  app.delete(
    '/v1/discoveries/:name',
    { config, schema: { summary: 'Delete a discovery and keep its workspaces', params, response: { 204: NoContent } } },
    async ({ params: { name } }, reply) =>
      (await deleteDiscovery(context.db, name)) ? reply.code(204).send(null) : noDiscovery(name),
  );
};

export default routes;

import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import {
  deleteChannel,
  findChannel,
  insertChannel,
  listChannels,
  type Channel as StoredChannel,
  updateChannel,
} from '../../store/channels.ts';
import { nameTaken, notFound } from '../problem.ts';
import { Channel, ChannelChanges, NewChannel } from '../schemas/channel.ts';
import { BY_NAME, DEFAULT_LIMIT, NameParams, NoContent, PageOf, paging, Strict } from '../schemas/common.ts';

const routes: FastifyPluginAsyncTypebox = async (app) => {
  const { db, vault } = app.context;

  async function channelNamed(name: string): Promise<StoredChannel> {
    return (await findChannel(db, name)) ?? notFound(`channel named "${name}"`);
  }

  app.post(
    '/v1/channels',
    { config: { role: 'admin' }, schema: { summary: 'Add a channel', body: NewChannel, response: { 201: Channel } } },
    async ({ body: { name, type, url, workspaces = null } }, reply) => {
      const channel = await insertChannel(db, name, { type, sealed_url: vault.seal(url), workspaces });
      if (!channel) nameTaken('channel', name);
      return reply.code(201).header('location', `/v1/channels/${name}`).send(channel);
    },
  );

  app.get(
    '/v1/channels',
    {
      config: { role: 'viewer' },
      schema: {
        summary: 'List channels by name',
        querystring: Strict(paging(BY_NAME)),
        response: { 200: PageOf(Channel) },
      },
    },
    ({ query }) => listChannels(db, { limit: DEFAULT_LIMIT, ...query }),
  );

  app.get(
    '/v1/channels/:name',
    {
      config: { role: 'viewer' },
      schema: { summary: 'Read a channel', params: NameParams, response: { 200: Channel } },
    },
    ({ params }) => channelNamed(params.name),
  );

  app.patch(
    '/v1/channels/:name',
    {
      config: { role: 'admin' },
      schema: { summary: 'Change a channel', params: NameParams, body: ChannelChanges, response: { 200: Channel } },
    },
    async ({ params: { name }, body: { url, ...changes } }) => {
      const before = await channelNamed(name);
      const sealed_url = url === undefined ? before.sealed_url : vault.seal(url);
      return (await updateChannel(db, before.id, { ...before, ...changes, sealed_url })) ?? channelNamed(name);
    },
  );

  app.delete(
    '/v1/channels/:name',
    {
      config: { role: 'admin' },
      schema: { summary: 'Delete a channel', params: NameParams, response: { 204: NoContent } },
    },
    async ({ params }, reply) => {
      await deleteChannel(db, (await channelNamed(params.name)).id);
      return reply.code(204).send(null);
    },
  );
};

export default routes;

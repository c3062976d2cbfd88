import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import { catchUp } from '../../alerts/catch-up.ts';
import { newSigningSecret } from '../../alerts/signature.ts';
import { changeChannel, newChannelSettings } from '../../scans/channel-settings.ts';
import { deleteChannel, insertChannel, listChannels, lockChannel } from '../../store/channels.ts';
import { transaction } from '../../store/database.ts';
import { channelNamed, noChannel } from '../channel-lookup.ts';
import { nameTaken } from '../problem.ts';
import { Channel, ChannelChanges, CreatedChannel, NewChannel } from '../schemas/channel.ts';
import { BY_NAME, DEFAULT_LIMIT, NameParams, NoContent, PageOf, paging, Strict } from '../schemas/common.ts';

const routes: FastifyPluginAsyncTypebox = async (app) => {
  const { db, vault, wake } = app.context;

  app.post(
    '/v1/channels',
    {
      config: { role: 'admin' },
      schema: { summary: 'Add a channel', body: NewChannel, response: { 201: CreatedChannel } },
    },
    async ({ body: { name, ...given } }, reply) => {
      const now = new Date();
      const secret = given.secret ?? newSigningSecret();
      const channel = await transaction(db, async (sql) => {
        const added = await insertChannel(sql, name, newChannelSettings(vault, { ...given, secret }, now));
        await catchUp(sql, added ?? nameTaken('channel', name), now);
        return channelNamed(sql, name);
      });
      wake();
      const shown = given.type === 'webhook' && !given.secret ? { ...channel, secret } : channel;
      return reply.code(201).header('location', `/v1/channels/${name}`).send(shown);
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
    ({ params }) => channelNamed(db, params.name),
  );

  app.patch(
    '/v1/channels/:name',
    {
      config: { role: 'admin' },
      schema: { summary: 'Change a channel', params: NameParams, body: ChannelChanges, response: { 200: Channel } },
    },
    async ({ params: { name }, body }) => {
      await transaction(db, async (sql) => {
        await changeChannel(sql, vault, (await lockChannel(sql, name)) ?? noChannel(name), body, new Date());
      });
      wake();
      return channelNamed(db, name);
    },
  );

  app.delete(
    '/v1/channels/:name',
    {
      config: { role: 'admin' },
      schema: { summary: 'Delete a channel', params: NameParams, response: { 204: NoContent } },
    },
    async ({ params }, reply) => {
      await deleteChannel(db, (await channelNamed(db, params.name)).id);
      return reply.code(204).send(null);
    },
  );
};

export default routes;

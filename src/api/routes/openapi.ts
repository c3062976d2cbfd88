import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import Type from 'typebox';

const routes: FastifyPluginAsyncTypebox = async (app) => {
  app.get(
    '/v1/openapi.json',
    { config: { role: 'viewer' }, schema: { summary: 'This document', response: { 200: Type.Unknown() } } },
    () => app.swagger(),
  );
};

export default routes;

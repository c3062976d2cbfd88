import { createRequire } from 'node:module';
import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import { ProblemDocument } from './schemas/common.ts';

const { version, description } = createRequire(import.meta.url)('../../package.json');

const problemResponse = {
  description: 'A problem document',
  content: { 'application/problem+json': { schema: ProblemDocument } },
};

/** Collects the schemas of every route added after it. */
export async function describeRoutes(app: FastifyInstance): Promise<void> {
  await app.register(swagger, {
    convertConstToEnum: false,
    openapi: {
      openapi: '3.1.0',
      info: { title: 'driftsieve', version, description },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
    transform: ({ url, schema, route }) => ({
      url,
      schema: {
        ...schema,
        'x-role': route.config?.role,
        security: route.config?.role === 'public' ? [] : [{ token: [] }],
        response: { ...(schema?.response as object), default: problemResponse },
      },
    }),
  });
}

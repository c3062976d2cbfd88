import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import Type from 'typebox';
import { pushPlan } from '../../scans/push.ts';
import { noWorkspace, workspaceNamed } from '../lookup.ts';
import { readPlanBody } from '../plan-body.ts';
import { Commit, NameParams, Strict } from '../schemas/common.ts';
import { Scan } from '../schemas/scan.ts';

const routes: FastifyPluginAsyncTypebox = async (app) => {
  const { context } = app;

  // The handler reads the body itself, whatever its type is said to be, and only for a workspace that exists.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _payload, done) => done(null));

  app.post(
    '/v1/workspaces/:name/plans',
    {
      config: { role: 'push' },
      schema: {
        summary: 'Push a plan',
        params: NameParams,
        querystring: Strict({
          after_apply: Type.Optional(Type.Boolean({ description: 'A fresh plan made after a successful, full apply' })),
          commit: Type.Optional(Commit),
        }),
        body: Type.Unknown({ description: 'The output of `terraform show -json`, gzipped or not' }),
        response: { 201: Scan },
      },
    },
    async ({ params: { name }, query, raw }, reply) => {
      const { id } = await workspaceNamed(context, name);
      const pushed = {
        bytes: await readPlanBody(raw),
        afterApply: query.after_apply ?? false,
        commit: query.commit ?? null,
      };
      const scan = (await pushPlan(context, id, pushed)) ?? noWorkspace(name);
      return reply.code(201).header('location', `/v1/scans/${scan.id}`).send(scan);
    },
  );
};

export default routes;

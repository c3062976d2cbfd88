import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import Type from 'typebox';
import { reportApply } from '../../scans/applies.ts';
import { APPLY_STATUSES } from '../../store/applies.ts';
import { noWorkspace, workspaceNamed } from '../lookup.ts';
import { Commit, Line, NameParams, Nullable, OrNull, Strict, Time } from '../schemas/common.ts';

const status = Type.Enum(APPLY_STATUSES);

const routes: FastifyPluginAsyncTypebox = async (app) => {
  app.post(
    '/v1/workspaces/:name/applies',
    {
      config: { role: 'push', audit: false },
      schema: {
        summary: 'Report that an apply has started or ended',
        params: NameParams,
        body: Strict({ status, commit: Type.Optional(Nullable(Commit)), targets: Type.Optional(Type.Array(Line)) }),
        response: {
          202: Type.Object({
            status,
            commit: OrNull(Type.String()),
            targets: Type.Array(Type.String()),
            reported_at: Time,
          }),
        },
      },
    },
    async ({ params: { name }, body }, reply) => {
      const { id } = await workspaceNamed(app.context, name);
      const apply = await reportApply(app.context, id, { commit: null, targets: [], ...body });
      return reply.code(202).send(apply ?? noWorkspace(name));
    },
  );
};

export default routes;

import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import Type from 'typebox';
import { findFinding, listFindingHistory, listFindings, type StoredFinding } from '../../store/finding-queries.ts';
import { withObservations } from '../../store/observations.ts';
import { workspaceNamed } from '../lookup.ts';
import { notFound } from '../problem.ts';
import { BY_NUMBER, DEFAULT_LIMIT, Line, Name, PageOf, paging, Strict } from '../schemas/common.ts';
import { Finding, FindingStatus, HistoryEntry, showFinding, Verdict } from '../schemas/finding.ts';

const params = Strict({ id: Line });

const routes: FastifyPluginAsyncTypebox = async (app) => {
  const { context } = app;
  const { db } = context;

  async function findingWithId(id: string): Promise<StoredFinding> {
    return (await findFinding(db, id)) ?? notFound(`finding ${id}`);
  }

  app.get(
    '/v1/findings',
    {
      config: { role: 'viewer' },
      schema: {
        summary: 'List findings, worst first',
        querystring: Strict({
          workspace: Type.Optional(Name),
          verdict: Type.Optional(Verdict),
          status: Type.Optional(FindingStatus),
          ...paging(/^\d{1,2}-\d{1,18}$/),
        }),
        response: { 200: PageOf(Finding) },
      },
    },
    async ({ query: { workspace, verdict, status = 'open', limit = DEFAULT_LIMIT, cursor } }) => {
      const workspaceId = workspace && (await workspaceNamed(context, workspace)).id;
      const page = await listFindings(db, { workspaceId, verdict, status }, { limit, cursor });
      return { ...page, items: page.items.map(showFinding) };
    },
  );

  app.get(
    '/v1/findings/:id',
    { config: { role: 'viewer' }, schema: { summary: 'Read a finding', params, response: { 200: Finding } } },
    async (request) => showFinding(await findingWithId(request.params.id)),
  );

  app.get(
    '/v1/findings/:id/history',
    {
      config: { role: 'viewer' },
      schema: {
        summary: 'List what each scan showed of a finding, newest first',
        params,
        querystring: Strict({
          transitions: Type.Optional(Type.Boolean({ description: 'Only the scans that changed the finding' })),
          ...paging(BY_NUMBER),
        }),
        response: { 200: PageOf(HistoryEntry) },
      },
    },
    async ({ params: { id }, query: { transitions = false, limit = DEFAULT_LIMIT, cursor } }) => {
      const stored = await findingWithId(id);
      const page = await listFindingHistory(db, stored, transitions, { limit, cursor });
      const items = (await withObservations(db, stored.workspace_id, page.items)).map(([scan, { changes }]) => {
        const change = changes.find(({ key }) => key === stored.finding.key);
        return { ...change, ...scan, seen: change !== undefined };
      });
      return { ...page, items };
    },
  );
};

export default routes;

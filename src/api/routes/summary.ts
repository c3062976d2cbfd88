import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import Type from 'typebox';
import { GROUP_CURSOR, listFlappingGroups } from '../../store/finding-groups.ts';
import { findingMatrix } from '../../store/finding-matrix.ts';
import { findingTrend, TREND_DAYS, TREND_STEPS } from '../../store/finding-trend.ts';
import { summarizeFleet } from '../../store/fleet-summary.ts';
import { workspaceNamed } from '../lookup.ts';
import { DEFAULT_LIMIT, NameParams, PageOf, paging, Strict } from '../schemas/common.ts';
import { showFinding } from '../schemas/finding.ts';
import { FlappingGroup, FleetSummary, Matrix, Trend } from '../schemas/summary.ts';

const config = { role: 'viewer' } as const;

const routes: FastifyPluginAsyncTypebox = async (app) => {
  const { db } = app.context;

  app.get(
    '/v1/summary',
    {
      config,
      schema: { summary: 'Count the workspaces and open findings of the fleet', response: { 200: FleetSummary } },
    },
    () => summarizeFleet(db),
  );

  app.get(
    '/v1/summary/trend',
    {
      config,
      schema: {
        summary: 'Count open findings over time, oldest first',
        querystring: Strict({
          step: Type.Optional(Type.Enum(TREND_STEPS, { default: 'day' })),
          days: Type.Optional(Type.Integer({ minimum: 1, maximum: TREND_DAYS, default: 30 })),
        }),
        response: { 200: Trend },
      },
    },
    async ({ query: { step = 'day', days = 30 } }) => ({ items: await findingTrend(db, step, days) }),
  );

  app.get(
    '/v1/flapping',
    {
      config,
      schema: {
        summary: 'Group the flapping of all workspaces by type, path and cause, largest first',
        querystring: Strict(paging(GROUP_CURSOR)),
        response: { 200: PageOf(FlappingGroup) },
      },
    },
    ({ query }) => listFlappingGroups(db, { limit: DEFAULT_LIMIT, ...query }),
  );

  app.get(
    '/v1/workspaces/:name/matrix',
    {
      config,
      schema: {
        summary: "Set a workspace's findings against its latest scans",
        params: NameParams,
        querystring: Strict({
          scans: Type.Optional(Type.Integer({ minimum: 1, maximum: 100, default: 30 })),
          findings: Type.Optional(Type.Integer({ minimum: 1, maximum: 500, default: 50 })),
        }),
        response: { 200: Matrix },
      },
    },
    async ({ params, query: { scans = 30, findings = 50 } }) => {
      const { id } = await workspaceNamed(app.context, params.name);
      const matrix = await findingMatrix(db, id, { scans, findings });
      return { ...matrix, rows: matrix.rows.map((row) => ({ ...row, finding: showFinding(row.finding) })) };
    },
  );
};

export default routes;

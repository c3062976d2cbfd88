import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import {
  deleteMuteRule,
  findMuteRule,
  insertMuteRule,
  listMuteRules,
  MATCH_ALL,
  type MuteMatch,
  namesNothing,
  previewMuteRule,
  updateMuteRule,
} from '../../store/mute-rules.ts';
import { invalid, nameTaken, notFound } from '../problem.ts';
import { BY_NAME, DEFAULT_LIMIT, NameParams, NoContent, PageOf, paging, Strict } from '../schemas/common.ts';
import { FINDING_CURSOR, showFinding } from '../schemas/finding.ts';
import { DraftMuteRule, MutePreview, MuteRule, MuteRuleChanges, NewMuteRule } from '../schemas/triage.ts';

function noRule(name: string): never {
  return notFound(`mute rule named "${name}"`);
}

function checked<Match extends MuteMatch>(match: Match): Match {
  if (!namesNothing(match)) return match;
  const message = 'must have a workspace, labels, resource_type, address or path; workspace "*" matches everything';
  throw invalid({ field: 'body', message });
}

function toTime(text: string | null | undefined): Date | null {
  return text ? new Date(text) : null;
}

const routes: FastifyPluginAsyncTypebox = async (app) => {
  const { db } = app.context;

  app.post(
    '/v1/mute-rules',
    {
      config: { role: 'operator' },
      schema: { summary: 'Add a mute rule', body: NewMuteRule, response: { 201: MuteRule } },
    },
    async ({ body: { name, ...given }, actor }, reply) => {
      const settings = checked({ ...MATCH_ALL, by: actor.name, ...given, expires_at: toTime(given.expires_at) });
      const rule = (await insertMuteRule(db, name, settings)) ?? nameTaken('mute rule', name);
      return reply.code(201).header('location', `/v1/mute-rules/${name}`).send(rule);
    },
  );

  app.post(
    '/v1/mute-rules/preview',
    {
      config: { role: 'viewer', audit: false },
      schema: {
        summary: 'List the open findings that a rule would mute',
        querystring: Strict(paging(FINDING_CURSOR)),
        body: DraftMuteRule,
        response: { 200: MutePreview },
      },
    },
    async ({ body, query }) => {
      const preview = await previewMuteRule(db, checked({ ...MATCH_ALL, ...body }), { limit: DEFAULT_LIMIT, ...query });
      return { ...preview, items: preview.items.map(showFinding) };
    },
  );

  app.get(
    '/v1/mute-rules',
    {
      config: { role: 'viewer' },
      schema: {
        summary: 'List mute rules by name',
        querystring: Strict(paging(BY_NAME)),
        response: { 200: PageOf(MuteRule) },
      },
    },
    ({ query }) => listMuteRules(db, { limit: DEFAULT_LIMIT, ...query }),
  );

  app.get(
    '/v1/mute-rules/:name',
    {
      config: { role: 'viewer' },
      schema: { summary: 'Read a mute rule', params: NameParams, response: { 200: MuteRule } },
    },
    async ({ params: { name } }) => (await findMuteRule(db, name)) ?? noRule(name),
  );

  app.patch(
    '/v1/mute-rules/:name',
    {
      config: { role: 'operator' },
      schema: { summary: 'Change a mute rule', params: NameParams, body: MuteRuleChanges, response: { 200: MuteRule } },
    },
    async ({ params: { name }, body, actor }) => {
      const before = (await findMuteRule(db, name)) ?? noRule(name);
      const expires_at = body.expires_at === undefined ? before.expires_at : toTime(body.expires_at);
      const settings = checked({ ...before, by: actor.name, ...body, expires_at });
      return (await updateMuteRule(db, name, settings)) ?? noRule(name);
    },
  );

  app.delete(
    '/v1/mute-rules/:name',
    {
      config: { role: 'operator' },
      schema: { summary: 'Delete a mute rule', params: NameParams, response: { 204: NoContent } },
    },
    async ({ params: { name } }, reply) => {
      if (!(await deleteMuteRule(db, name))) noRule(name);
      return reply.code(204).send(null);
    },
  );
};

export default routes;

import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import Type, { type Static } from 'typebox';
import type { Context } from '../../scans/context.ts';
import { channelKind, muteRuleKind, workspaceKind } from '../../scans/sync/kinds.ts';
import { type Step, stepsFor } from '../../scans/sync/steps.ts';
import { confirmAuditEntry, deleteAuditEntry, insertAuditEntry } from '../../store/audit-log.ts';
import { MATCH_ALL, namesNothing } from '../../store/mute-rules.ts';
import { type FieldError, invalid, Problem } from '../problem.ts';
import { Strict } from '../schemas/common.ts';
import { Fleet, SyncResult } from '../schemas/sync.ts';

type Lists = Static<typeof Fleet>;
type SectionStep = Step & { section: keyof Lists };

const BODY_LIMIT = 32 * 2 ** 20;

function faultsOf(fleet: Lists): FieldError[] {
  const repeats = Object.entries(fleet).flatMap(([section, list]) => {
    const firsts = new Map(list.map(({ name }, at) => [name, at] as const).reverse());
    return list.flatMap(({ name }, at) =>
      firsts.get(name) === at ? [] : { field: `${section}.${at}.name`, message: 'is given to an earlier entry too' },
    );
  });
  const message = 'must have a workspace, labels, resource_type, address or path';
  const aimless = (fleet.mute_rules ?? []).flatMap((rule, at) =>
    namesNothing({ ...MATCH_ALL, ...rule }) ? { field: `mute_rules.${at}`, message } : [],
  );
  return [...repeats, ...aimless];
}

/** Rules come first, so that nothing they cover is alerted on in between, and deletions last. */
async function stepsOf(context: Context, fleet: Lists, actor: string, prune: boolean): Promise<SectionStep[]> {
  const { mute_rules, workspaces, channels } = fleet;
  const sections: [keyof Lists, Step[] | undefined][] = [
    ['mute_rules', mute_rules && stepsFor(await muteRuleKind(context, actor), mute_rules, prune)],
    ['workspaces', workspaces && stepsFor(await workspaceKind(context), workspaces, prune)],
    ['channels', channels && stepsFor(await channelKind(context), channels, prune)],
  ];
  return sections
    .flatMap(([section, steps = []]) => steps.map((step) => ({ ...step, section })))
    .sort((a, b) => Number(a.action === 'delete') - Number(b.action === 'delete'));
}

async function runAudited({ db }: Context, actor: string, step: SectionStep): Promise<void> {
  const target = `/v1/${step.section.replace('_', '-')}/${step.name}`;
  const fields = step.differences.map(({ field }) => field);
  const entry = await insertAuditEntry(db, { actor, action: `POST /v1/sync (${step.action})`, target, fields });
  if ((await step.run?.()) || step.action === 'delete') return confirmAuditEntry(db, entry);
  await deleteAuditEntry(db, entry);
  throw new Problem(409, `Somebody else added or deleted ${target} meanwhile. Sync again to finish.`);
}

const routes: FastifyPluginAsyncTypebox = async (app) => {
  const { context } = app;

  app.post(
    '/v1/sync',
    {
      // Each change gets an audit entry of its own.
      config: { role: 'admin', audit: false },
      bodyLimit: BODY_LIMIT,
      schema: {
        summary: 'Bring workspaces, channels and mute rules in step with a list',
        querystring: Strict({
          dry_run: Type.Optional(Type.Boolean({ description: 'Only say what would change' })),
          prune: Type.Optional(Type.Boolean({ description: 'Delete what a given section does not list' })),
        }),
        body: Fleet,
        response: { 200: SyncResult },
      },
    },
    async ({ body, actor, query: { dry_run = false, prune = false } }) => {
      const faults = faultsOf(body);
      if (faults.length > 0) throw invalid(...faults.slice(0, 100));
      const items = await stepsOf(context, body, actor.name, prune);
      if (dry_run) return { dry_run, items };
      for (const step of items.filter(({ run }) => run)) await runAudited(context, actor.name, step);
      context.wake();
      return { dry_run, items };
    },
  );
};

export default routes;

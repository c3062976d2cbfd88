import { type Apply, type ApplyReport, insertApply } from '../store/applies.ts';
import { transaction } from '../store/database.ts';
import { queueScans } from '../store/scan-queue.ts';
import { noteApplying } from '../store/workspace-state.ts';
import { lockWorkspace } from '../store/workspaces.ts';
import type { Context } from './context.ts';
import { scansItself } from './workspace-settings.ts';

/** A running apply holds back confirming scans, and one that has ended starts a scan. */
export async function reportApply(
  context: Context,
  workspaceId: string,
  report: ApplyReport,
): Promise<Apply | undefined> {
  const apply = await transaction(context.db, async (sql) => {
    const workspace = await lockWorkspace(sql, workspaceId);
    if (!workspace) return undefined;
    const running = report.status === 'started';
    await noteApplying(sql, workspaceId, running);
    if (!running && scansItself(workspace)) await queueScans(sql, [workspaceId], 'apply');
    return insertApply(sql, workspaceId, report);
  });
  context.wake();
  return apply;
}

export interface ApplyEvidence {
  afterApply: boolean;
  afterForeignApply: boolean;
}

/** What the applies reported between two plans (oldest first) say about the second. */
export function weighApplies(
  applies: ApplyReport[],
  commit: string | null,
  previousCommit: string | null,
): ApplyEvidence {
  const last = applies.at(-1);
  // The end of an apply need not repeat the targets and commit that its start gave.
  const start = applies.at(-2)?.status === 'started' ? applies.at(-2) : undefined;
  const fullOfThisCode = (apply: ApplyReport): boolean => apply.targets.length === 0 && !differ(apply.commit, commit);
  return {
    afterApply: last?.status === 'succeeded' && fullOfThisCode(last) && (!start || fullOfThisCode(start)),
    afterForeignApply: applies.some(
      (apply) => differ(apply.commit, commit) && differ(apply.commit, previousCommit ?? commit),
    ),
  };
}

/** Commits may be abbreviated, and one that is not known differs from none. */
function differ(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && !a.startsWith(b) && !b.startsWith(a);
}

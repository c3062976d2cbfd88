import type { Scan } from '../store/scans.ts';
import { commitScan } from './commit.ts';
import type { Context } from './context.ts';

export interface PushedPlan {
  bytes: Uint8Array<ArrayBuffer>;
  afterApply: boolean;
  commit: string | null;
}

/** Throws `PlanError` on bad input. Returns nothing if the workspace was deleted meanwhile. */
export async function pushPlan(context: Context, workspaceId: string, pushed: PushedPlan): Promise<Scan | undefined> {
  const reading = await context.reader.read({ bytes: pushed.bytes });
  const plannedMs = Date.parse(reading.plannedAt ?? '');
  return commitScan(context, workspaceId, {
    observed: reading,
    toolVersion: reading.toolVersion,
    // A plan from a clock that runs fast must not supersede those that follow it.
    plannedAt: plannedMs > 0 ? new Date(Math.min(plannedMs, Date.now())) : null,
    afterApply: pushed.afterApply,
    commit: pushed.commit,
  });
}

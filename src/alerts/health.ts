import { channelsCovering } from '../store/channels.ts';
import type { Sql } from '../store/database.ts';
import { insertDeliveries } from '../store/deliveries.ts';
import { channelsToldOfProblems, claimUntoldProblems, clearProblems } from '../store/health-alerts.ts';
import type { Workspace } from '../store/workspaces.ts';
import type { HealthEvent } from './event.ts';
import { wants } from './news.ts';

/** One failure is often a passing fault of the provider's API. */
const FAILURES_BEFORE_ALERT = 3;

type Scanned = Pick<Workspace, 'name' | 'consecutive_failures' | 'last_error' | 'last_success_at'>;

/** Tells each channel once that scans are failing or overdue, in one workspace or (given null) in any. */
export async function alertOnProblems(sql: Sql, workspaceId: string | null, now: Date): Promise<void> {
  const untold = await claimUntoldProblems(sql, workspaceId, FAILURES_BEFORE_ALERT);
  await insertDeliveries(
    sql,
    untold.map((row) => ({
      channelId: row.channel_id,
      event: healthEvent(`scan.${row.problem}`, row, row.problem === 'failing' ? row.last_scan_id : null, now),
    })),
  );
}

/** Tells the channels that heard of a problem that it is over. `workspace` is as it was before the scan. */
export async function alertOnRecovery(sql: Sql, workspace: Workspace, scanId: string, now: Date): Promise<void> {
  const told = await channelsToldOfProblems(sql, workspace.id);
  if (told.size === 0) return;
  const channels = await channelsCovering(sql, workspace.id);
  await clearProblems(sql, workspace.id);
  const event = healthEvent('scan.recovered', { ...workspace, last_error: null, last_success_at: now }, scanId, now);
  await insertDeliveries(
    sql,
    channels
      .filter((channel) => told.has(channel.id) && wants(channel, 'scan.recovered'))
      .map(({ id }) => ({ channelId: id, event })),
  );
}

function healthEvent(type: HealthEvent['type'], workspace: Scanned, scanId: string | null, now: Date): HealthEvent {
  return {
    type,
    timestamp: now.toISOString(),
    workspace: workspace.name,
    scan_id: scanId,
    failures: workspace.consecutive_failures,
    error: workspace.last_error,
    last_success_at: workspace.last_success_at?.toISOString() ?? null,
  };
}

import type { Sql } from '../store/database.ts';
import { insertDeliveries } from '../store/deliveries.ts';
import { markAlerted, type Transition } from '../store/findings.ts';
import type { Counts, Workspace } from '../store/workspaces.ts';
import { type Finding, SEVERITIES } from '../verdict/finding.ts';
import type { AlertedFinding, DriftEvent } from './event.ts';

const MAX_FINDINGS = 100;

export interface CommittedScan {
  /** As it was before this scan. */
  workspace: Workspace;
  scanId: string;
  at: Date;
  transitions: Transition[];
  counts: Counts;
}

/** Runs inside every commit that counts, so a message is in the outbox if and only if its findings are stored. */
export async function alertOnTransitions(sql: Sql, scan: CommittedScan): Promise<void> {
  const persistentDrift = scan.transitions
    .filter(({ type, finding }) => type !== 'resolved' && finding.verdict === 'drift' && finding.persistent)
    .map(({ finding }) => finding);
  const news = await markAlerted(sql, persistentDrift);
  if (news.length === 0) return;

  news.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const event: DriftEvent = {
    type: 'drift.detected',
    timestamp: scan.at.toISOString(),
    workspace: scan.workspace.name,
    scan_id: scan.scanId,
    findings: news.slice(0, MAX_FINDINGS).map(toAlerted),
    total: news.length,
    flapping: scan.counts.flapping,
  };
  await insertDeliveries(sql, event.workspace, event);
}

function toAlerted(finding: Finding): AlertedFinding {
  const { id, address, attribute, path, verdict, cause, severity, recorded, live, desired, explanation } = finding;
  return { id, address, attribute, path, verdict, cause, severity, recorded, live, desired, explanation };
}

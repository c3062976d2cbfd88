import { TYPES_WITH_INCIDENTS } from '../alerts/send.ts';
import { idOf } from '../analysis/evidence/movements.ts';
import type { Finding, Resolution } from '../analysis/finding.ts';
import type { Judgement } from '../analysis/judgement.ts';
import { type Observation, speaksOf } from '../analysis/observation/observation.ts';
import type { Sql } from '../store/database.ts';
import {
  markResolved,
  markUnseen,
  type OpenFinding,
  saveFindings,
  saveTransitions,
  type Transition,
} from '../store/findings/findings.ts';
import { dropFindings, inheritRecords } from '../store/findings/lineage.ts';
import { type StoredBaseline, saveBaselines } from '../store/inventory/baselines.ts';
import { inheritEpisodes, keepEpisodes } from '../store/report/keep-episodes.ts';
import type { Scan } from '../store/scans/scans.ts';
import { type Lapse, type MarkedFinding, saveLapses } from '../store/triage/lapses.ts';
import type { Counts, Workspace } from '../store/workspaces/workspaces.ts';
import { lapsedAcceptances, lapsesOf } from './lapses.ts';

/** What a judgement does to a workspace's open findings. An unchanged scan has nothing to write. */
export interface FindingUpdates {
  written: { finding: Finding; before: Finding | null }[];
  /** The ids of all that the scan shows. */
  shown: string[];
  /** Ids that stay open, though this scan is the first not to show them. */
  unseen: string[];
  resolved: { finding: Finding; resolution: Resolution }[];
  lapses: Lapse[];
  /** Findings that take over the record of another, which a new analysis has split or absorbed. */
  heirs: { id: string; from: string }[];
  dropped: string[];
  /** All that now hold, if they are not those stored. */
  baselines?: StoredBaseline[];
  /** By verdict as corrected. */
  counts: Counts;
}

export function compareFindings(
  open: OpenFinding[],
  marked: MarkedFinding[],
  baselines: StoredBaseline[],
  judgement: Judgement,
  observation: Observation,
): FindingUpdates {
  const counts: Counts = { drift: 0, unapplied: 0, undecided: 0, flapping: 0 };
  const heirs = [
    ...judgement.split,
    ...judgement.absorbed.flatMap(({ id, into }) => (into ? { id: into, from: id } : [])),
  ];
  const dropped = judgement.absorbed.map(({ id }) => id);
  const shown = judgement.findings.map(({ id }) => id);
  const updates: FindingUpdates = { written: [], shown, unseen: [], resolved: [], lapses: [], heirs, dropped, counts };
  const marks = new Map(marked.map((entry) => [entry.finding.id, entry]));
  const rest = new Map(open.map((entry) => [entry.finding.id, entry]));
  const inherited = new Map(
    heirs.flatMap(({ id, from }) => (marks.get(from)?.corrected ? [[id, marks.get(from)?.corrected]] : [])),
  );
  for (const id of dropped) rest.delete(id);
  for (const finding of judgement.findings) {
    const before = rest.get(finding.id);
    rest.delete(finding.id);
    const mark = marks.get(finding.id);
    const lapses = mark ? lapsesOf(mark, finding) : [];
    updates.lapses.push(...lapses);
    const corrected = lapses.some((lapse) => lapse.mark === 'correction') ? null : mark?.corrected;
    counts[corrected ?? inherited.get(finding.id) ?? finding.verdict]++;
    const unchanged = before?.shown && JSON.stringify(before.finding) === JSON.stringify(finding);
    if (!unchanged) updates.written.push({ finding, before: before?.finding ?? null });
  }

  const resolved = new Map(judgement.resolved.map(({ id, resolution }) => [id, resolution]));
  for (const { finding, shown } of rest.values()) {
    const resolution = resolved.get(finding.id);
    if (resolution) {
      updates.resolved.push({ finding, resolution });
      continue;
    }
    counts[marks.get(finding.id)?.corrected ?? finding.verdict]++;
    if (shown && (!observation.look || speaksOf(observation, idOf(finding)))) updates.unseen.push(finding.id);
  }
  if (JSON.stringify(baselines) !== JSON.stringify(judgement.baselines)) {
    updates.baselines = judgement.baselines;
    updates.lapses.push(...lapsedAcceptances(baselines, judgement));
  }
  return updates;
}

export async function storeUpdates(
  sql: Sql,
  workspace: Workspace,
  scan: Scan & { finished_at: Date },
  { written, unseen, resolved, lapses, heirs, dropped, baselines }: FindingUpdates,
): Promise<Transition[]> {
  const findings = written.map(({ finding }) => finding);
  const ended = resolved.map(({ finding, resolution }) => ({ id: finding.id, resolution }));
  const reopened = await saveFindings(sql, workspace.id, findings, scan.finished_at);
  await inheritRecords(sql, heirs, TYPES_WITH_INCIDENTS);
  await inheritEpisodes(sql, heirs, dropped, scan.finished_at);
  await dropFindings(sql, dropped);
  if (baselines) await saveBaselines(sql, workspace.id, baselines);
  await saveLapses(sql, lapses, scan.seq ?? workspace.last_seq, scan.finished_at);
  await markUnseen(sql, unseen, workspace.last_success_at);
  await markResolved(sql, ended, workspace.last_success_at, scan.finished_at);

  const transitions: Transition[] = resolved.map((one) => ({ type: 'resolved', ...one, before: one.finding }));
  for (const { finding, before } of written) {
    if (!before) transitions.push({ type: reopened.has(finding.id) ? 'reopened' : 'opened', finding, before });
    else if (changedInSubstance(before, finding)) transitions.push({ type: 'changed', finding, before });
  }
  await saveTransitions(sql, scan.id, transitions);
  // Noise that is only shuffled again begins and ends no episode.
  const weighty = [
    ...findings.filter(({ verdict }) => verdict !== 'flapping'),
    ...transitions.map((one) => one.finding),
  ];
  const ids = new Set([...weighty, ...lapses, ...heirs].map(({ id }) => id));
  const moved = written.flatMap(({ finding: { id, verdict, digest }, before }) =>
    verdict === 'flapping' && before && before.digest !== digest ? id : [],
  );
  await keepEpisodes(sql, [...ids], scan.finished_at, moved);
  return transitions;
}

/** Another shuffle or more evidence rewrites a finding, but is no part of its history. */
function changedInSubstance(before: Finding, after: Finding): boolean {
  return (['verdict', 'cause', 'severity', 'persistent', 'digest'] as const).some((key) => before[key] !== after[key]);
}

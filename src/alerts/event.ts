import type { Finding, Resolution } from '../analysis/finding.ts';
import type { WhoChanged } from '../analysis/words/attribution.ts';
import type { Ending } from '../analysis/words/resolution.ts';
import type { Whereabouts } from '../analysis/words/whereabouts.ts';
import type { FlappingGroup } from '../store/alerts/digests.ts';
import type { Provenance } from '../store/alerts/provenance.ts';
import type { Incident } from '../store/channels/incidents.ts';
import type { ShownLocation } from '../store/findings/locations.ts';
import type { Note } from '../store/findings/queries.ts';
import type { AlertedError } from './scan-error.ts';

type Shown = 'id' | 'address' | 'attribute' | 'path' | 'kind' | 'action' | 'verdict' | 'cause' | 'severity';

export interface AboutWorkspace extends Provenance {
  workspace: string;
}

export interface AlertedFinding
  extends Pick<Finding, Shown | 'recorded' | 'live' | 'desired' | 'explanation' | 'fix'>,
    Whereabouts,
    ShownLocation,
    WhoChanged,
    AboutWorkspace {
  statement?: Finding['statement'];
  status: 'open' | 'resolved';
  /** How it ended. Null while it is open. */
  resolution: Resolution | null;
  /** Who gave the verdict, and why, if the analysis did not. */
  correction: Omit<Note, 'at'> | null;
  /** When it last opened. */
  since: string;
  /** Why it is in this message. */
  reason?: string;
  /** How often it has appeared or changed lately. */
  occurrences?: number;
}

/** The findings of a message that are the same change, and are in it for the same reason. */
export interface AlertedGroup {
  id: string;
  first: AlertedFinding;
  size: number;
  workspaces: number;
  /** Of the first few. */
  addresses: string[];
}

export interface FindingList {
  /** Worst first, and cut short when there are very many. */
  findings: AlertedFinding[];
  total: number;
  /** The first few, counted over all the findings. Webhooks do not get them. */
  groups?: AlertedGroup[];
}

/** In the order in which one scan's messages are sent. */
export const FINDING_EVENTS = [
  'drift.detected',
  'finding.high',
  'drift.recurring',
  'drift.resolved',
  'drift.reminder',
  'finding.undecided',
] as const;

export interface FindingEvent extends FindingList, AboutWorkspace {
  type: (typeof FINDING_EVENTS)[number];
  timestamp: string;
  /** Null when the clock or a person's triage brought it about. */
  scan_id: string | null;
  /** How many open findings were left out as flapping. */
  flapping: number;
  /** For `drift.resolved`: how many findings ended in each way. */
  endings?: Partial<Record<Ending, number>>;
}

export interface HealthEvent extends AboutWorkspace {
  type: 'scan.failing' | 'scan.overdue' | 'scan.recovered';
  timestamp: string;
  scan_id: string | null;
  /** In a row. On recovery, before the scan that succeeded. */
  failures: number;
  error: AlertedError | null;
  last_success_at: string | null;
}

export type WorkspaceEvent = FindingEvent | HealthEvent;

/** Those that say that something is over. */
export const END_EVENTS: string[] = ['drift.resolved', 'scan.recovered'] satisfies WorkspaceEvent['type'][];

/** What was already open when a channel began to cover it, or was found at first sight. */
export interface OpenEvent extends FindingList {
  type: 'findings.open';
  timestamp: string;
  workspaces: number;
}

export interface SummaryEvent {
  type: 'summary';
  timestamp: string;
  workspaces: number;
  /** Oldest first, each with its worst finding alone. */
  events: WorkspaceEvent[];
}

export interface WorkspaceList {
  workspaces: Pick<HealthEvent, 'workspace' | 'error' | 'last_success_at'>[];
  total: number;
}

export interface DigestEvent {
  type: 'digest';
  timestamp: string;
  /** The time of the digest before, if there was one. */
  since: string | null;
  /** Oldest first. */
  drift: FindingList;
  unapplied: FindingList;
  undecided: FindingList;
  new_flapping: { groups: FlappingGroup[]; total: number };
  /** A digest that has waited in the outbox since 0.1.0 lacks these. */
  failing?: WorkspaceList;
  overdue?: WorkspaceList;
}

/** Only for a channel that keeps incidents, when it no longer watches what one is about. */
export interface WithdrawalEvent extends Incident {
  type: 'incident.withdrawn';
  timestamp: string;
}

export interface TestEvent {
  type: 'test';
  timestamp: string;
  channel: string;
}

/** What the outbox holds. With links added, it is the body that a JSON webhook receives. */
export type AlertEvent = WorkspaceEvent | OpenEvent | SummaryEvent | DigestEvent | WithdrawalEvent | TestEvent;

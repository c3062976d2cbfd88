import type { ScanError } from '../store/workspaces.ts';
import type { Finding } from '../verdict/finding.ts';

export type AlertedFinding = Pick<
  Finding,
  | 'id'
  | 'address'
  | 'attribute'
  | 'path'
  | 'verdict'
  | 'cause'
  | 'severity'
  | 'recorded'
  | 'live'
  | 'desired'
  | 'explanation'
>;

interface ScanEvent {
  timestamp: string;
  workspace: string;
  scan_id: string;
}

export interface DriftEvent extends ScanEvent {
  type: 'drift.detected';
  /** Worst first, and cut short when there are very many. */
  findings: AlertedFinding[];
  total: number;
  /** How many open findings were left out as flapping. */
  flapping: number;
}

export interface FailureEvent extends ScanEvent {
  type: 'scan.failing';
  failures: number;
  error: ScanError;
}

/** What the outbox holds, and the body that a JSON webhook receives. */
export type AlertEvent = DriftEvent | FailureEvent;

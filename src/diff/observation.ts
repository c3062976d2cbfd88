import type { Json } from '../plan/json.ts';

/** Raise this whenever one plan could give another observation, so that cached ones are not reused. */
export const ANALYZER_VERSION: number = 1;

/** What differs. `added` and `removed` elements are named from the live side; the rest after `order` are whole resources. */
export type ChangeKind =
  | 'value'
  | 'added'
  | 'removed'
  | 'order'
  | 'create'
  | 'delete'
  | 'replace'
  | 'update'
  | 'move'
  | 'import'
  | 'forget'
  | 'no_state';

/** One redacted difference between live and desired. */
export interface Change {
  /** From address, deposed key, path and kind: the same in every scan that shows this change. */
  key: string;
  address: string;
  deposed?: string;
  attribute: string;
  path: string;
  kind: ChangeKind;
  recorded: Json;
  live: Json;
  desired: Json;
}

/** All that is kept of a plan. It holds no secret, verdict or time, so equal plans give equal observations. */
export interface Observation {
  resourceCount: number;
  changes: Change[];
}

/** Keyed digests of every resource's values. Large, so stored apart and loaded only for the scan before. */
export type ValueDigests = string;

export interface Reading {
  observation: Observation;
  digests: ValueDigests;
  /** Content hash of the observation and the digests. */
  hash: string;
  /** When the plan was made (RFC 3339), if it says. */
  plannedAt: string | null;
  toolVersion: string;
}

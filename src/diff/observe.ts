import type { Knowledge } from '../knowledge/load.ts';
import type { Reading } from './observation.ts';

export interface ObserveOptions {
  knowledge: Knowledge;
  /** 32 random bytes. Digests made under different keys cannot be compared. */
  digestKey: Uint8Array;
  /** Values known to be secret from outside the plan, such as a workspace's credentials. */
  secrets?: string[];
  /** Where the scanner's own copy of the source is, if this plan was made in one. */
  checkout?: string;
}

/** Reads `terraform show -json` output, in any encoding and gzipped or not. Throws `PlanError` on other input. */
export declare function observePlan(bytes: Uint8Array, options: ObserveOptions): Reading;

import type { PlanRequest, PlanResult } from './request.ts';
import { ScanFailure } from './scan-failure.ts';

/** Plans a workspace without writing to its source or state. Rejects only with a ScanFailure. */
export async function runPlan(request: PlanRequest): Promise<PlanResult> {
  throw new ScanFailure('other', `Running ${request.tool} is not built yet.`);
}

import Type, { type Static } from 'typebox';
import type { StoredFinding } from '../../store/finding-queries.ts';
import { TRANSITION_TYPES } from '../../store/findings.ts';
import { SEVERITIES, VERDICTS } from '../../verdict/finding.ts';
import { OrNull, Time } from './common.ts';
import { values } from './scan.ts';

export const Verdict = Type.Enum(VERDICTS);
export const FindingStatus = Type.Enum(['open', 'resolved']);

const judgement = {
  verdict: Verdict,
  cause: Type.String(),
  severity: Type.Enum(SEVERITIES),
  persistent: Type.Boolean(),
};

export const Finding = Type.Object({
  id: Type.String(),
  workspace: Type.String(),
  address: Type.String(),
  deposed: OrNull(Type.String()),
  resource_type: Type.String(),
  provider: Type.String(),
  attribute: Type.String(),
  path: Type.String(),
  kind: Type.String(),
  action: Type.String({ description: 'What the next apply would do to the resource' }),
  ...judgement,
  status: FindingStatus,
  ...values,
  explanation: Type.String(),
  fix: Type.Object({ summary: Type.String(), code: OrNull(Type.String()) }),
  first_seen: Time,
  opened_at: Time,
  last_seen: Time,
  resolved_at: OrNull(Time),
});

export function showFinding({ finding, ...stored }: StoredFinding): Static<typeof Finding> {
  return { ...finding, ...stored, resource_type: finding.resourceType };
}

export const HistoryEntry = Type.Object({
  scan_id: Type.String(),
  at: Time,
  seen: Type.Boolean({ description: 'Whether this scan showed the change. The values are there only if it did' }),
  ...Type.Partial(Type.Object(values)).properties,
  transition: OrNull(Type.Object({ type: Type.Enum(TRANSITION_TYPES), ...judgement })),
});

import { type Policy, startPagerDuty } from '../stand-ins/pagerduty.ts';
import { seededShuffle } from '../stand-ins/shuffle.ts';
import { created, type StandIn } from '../stand-ins/stand-in.ts';

/** One policy's targets always come back sorted by id, and the other's are shuffled on every read. */
export async function start(seed: number): Promise<StandIn> {
  const shuffle = seededShuffle(seed);
  const { env, close, policies } = await startPagerDuty({
    policy: (stored): Policy => ({
      ...stored,
      escalation_rules: stored.escalation_rules.map(({ targets, ...rule }) => ({
        ...rule,
        targets: stored.name === 'Billing' ? targets.toSorted((a, b) => a.id.localeCompare(b.id)) : shuffle(targets),
      })),
    }),
  });

  function replaceTarget(from: string, to: string): void {
    for (const target of created(policies.values(), 'Search').escalation_rules.flatMap((rule) => rule.targets)) {
      if (target.id === from) target.id = to;
    }
  }

  return {
    env,
    close,
    change: () => replaceTarget('PUBEN02', 'PUZED99'),
    revert: () => replaceTarget('PUZED99', 'PUBEN02'),
  };
}

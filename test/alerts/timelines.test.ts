import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { alertingService } from './support.ts';

const at = alertingService();

function plansOf(name: string, numbers: number[]) {
  const read = (n: number) =>
    readFileSync(new URL(`../fixtures/cases/core-${name}/${n}.json`, import.meta.url), 'utf8');
  return numbers.map((n) => JSON.parse(read(n)));
}

async function pushScans(workspace: string, plans: object[], count: number) {
  for (let scan = 0; scan < count; scan++) {
    await at.api.push(workspace, { ...plans[scan % plans.length], timestamp: new Date().toISOString() });
  }
}

test.concurrent.for([
  ['pagerduty-targets-fixed-order', []],
  ['pagerduty-targets-shuffled', []],
  ['pagerduty-layers-swapped', []],
  ['grafana-labels-shuffled', []],
  ['backend-default-failover-appears', []],
  ['backend-default-failover-dropped', []],
  // Its noise replaces an IAM binding on every apply, which is worth saying once.
  ['pubsub-empty-retry-policy', ['finding.high']],
] as const)('100 scans of %s send no drift alert', async ([name, expected], context) => {
  const hook = await at.watched(context, name);
  await pushScans(name, plansOf(name, [1, 2, 3, 4, 5, 6]), 100);
  const findings = [...(await at.api.findings(name)), ...(await at.api.findings(name, 'resolved'))];
  context.expect(new Set(findings.map(({ verdict }) => verdict))).toEqual(new Set(['flapping']));
  context.expect(await hook.types()).toEqual(expected);
});

test.concurrent.for([
  ['pagerduty-targets-shuffled-one-replaced', 'PUZED99', 0],
  ['pagerduty-layers-swapped-real-edits', 'PUCAT03', 0],
  ['grafana-labels-shuffled-value-changed', 'payload.annotations.squad', 0],
  ['backend-failover-ratio-changed', '0.65', 0],
  ['pubsub-empty-retry-policy-ack-changed', '240', 1],
] as const)('%s at scan 50 sends one Slack message, and one on revert', async ([name, mention, before], context) => {
  const { expect } = context;
  const hook = await at.watched(context, name, { type: 'slack' }, { confirm_scans: 2 });
  const [noise, drift] = [plansOf(name, [1, 2]), plansOf(name, [4, 5, 6])];
  await pushScans(name, noise, 49);
  await pushScans(name, drift, 1);
  expect(await hook.settled()).toHaveLength(before);

  await pushScans(name, drift, 25);
  const told = (await hook.settled()).slice(before);
  expect(told).toMatchObject([{ text: expect.stringContaining(`Drift in ${name}`) }]);
  expect(JSON.stringify(told)).toContain(mention);

  await pushScans(name, noise, 25);
  const later = (await hook.settled()).slice(before + 1);
  expect(later).toMatchObject([{ text: expect.stringContaining(`Drift resolved in ${name}`) }]);
});

import { afterAll, beforeAll, expect, test } from 'vitest';
import { planOf, sized } from '../support/plans.ts';
import { queryOnce } from '../support/postgres.ts';
import { type Service, startService, waitFor } from '../support/service.ts';
import { startWebhook } from '../support/webhook.ts';

let service: Service;
beforeAll(async () => {
  service = await startService({ split: true });
});
afterAll(() => service.stop());

async function watched(name: string, type: string, cleanUp, settings = {}) {
  const hook = await startWebhook();
  cleanUp(hook.stop);
  await service.api.post('/v1/workspaces', { name, source: { type: 'push' }, ...settings });
  await service.api.post('/v1/channels', { name, type, url: hook.url, workspaces: [name] });
  return hook;
}

const outboxEmpty = () =>
  waitFor('the outbox to empty', async () => {
    const pending = await queryOnce(service.databaseUrl, `select 1 from deliveries where status = 'pending'`);
    return pending.length === 0;
  });

test('drift is told once it is persistent, and again only for a new value or a return', async ({ onTestFinished }) => {
  const hook = await watched('once', 'webhook', onTestFinished, { confirm_scans: 2 });
  const other = await watched('other', 'webhook', onTestFinished);
  for (const size of [9, 1, 2, 2, 2, 2, 3, 3, 3, 1, 3, 3]) await service.api.push('once', sized(size));
  await outboxEmpty();
  const drift = hook.messages().filter(({ type }) => type === 'drift.detected');
  expect(drift.map(({ findings }) => findings.map(({ live }) => live))).toEqual([[2], [3], [3]]);
  expect(other.requests).toEqual([]);
});

test('one Slack message covers a scan, leaves out flapping, and pings nobody', async ({ onTestFinished }) => {
  const hook = await watched('slack', 'slack', onTestFinished);
  const noise = { name: 'noise', desired: { doc: '{"a":1,"b":2}' }, live: { doc: '{"b":2, "a":1}' } };
  const drifted = ['a', 'b'].map((name) => ({ name, desired: { owner: 'net' }, live: { owner: '<!channel>' } }));
  await service.api.push('slack', planOf([noise]));
  await service.api.push('slack', planOf([noise, ...drifted]));
  await outboxEmpty();
  expect(hook.requests).toHaveLength(1);
  const { raw } = hook.requests[0];
  expect(raw).toMatch(/example_thing\.a.*&lt;!channel&gt;.*example_thing\.b/);
  expect(raw).not.toMatch(/<!channel>|example_thing\.noise/);
});

test('a passing fault is retried in order, and a refusal is not', async ({ onTestFinished }) => {
  const hook = await watched('retry', 'webhook', onTestFinished);
  hook.answerWith({ status: 429, headers: { 'retry-after': '1' } }, { status: 200 }, { status: 404 });
  for (const size of [2, 3, 4]) await service.api.push('retry', sized(size));
  await outboxEmpty();
  expect(hook.requests.map(({ body, status }) => [body.findings[0].live, status])).toEqual([
    [2, 429],
    [2, 200],
    [3, 404],
    [4, 200],
  ]);
  expect(hook.requests[0].headers['webhook-id']).toBe(hook.requests[1].headers['webhook-id']);
});

test('scans that keep failing are told once', async ({ onTestFinished }) => {
  const source = { type: 'path', path: '/nowhere' };
  const hook = await watched('failing', 'webhook', onTestFinished, { source, schedule: null });
  for (let i = 0; i < 5; i++) await service.api.scan('failing');
  await outboxEmpty();
  expect(hook.messages()).toMatchObject([
    { type: 'scan.failing', error: { message: expect.stringContaining('/nowhere') } },
  ]);
});

test('a message written while no worker runs is sent by the next one', async ({ onTestFinished }) => {
  const hook = await watched('later', 'webhook', onTestFinished);
  await service.worker.stop('SIGKILL');
  await service.api.push('later', sized(2));
  await service.start('worker');
  await outboxEmpty();
  expect(hook.messages()).toHaveLength(1);
});

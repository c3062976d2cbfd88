import { afterAll, beforeAll, expect, test } from 'vitest';
import { planOf, sized } from '../support/plans.ts';
import { type Client, type Service, startService, waitFor } from '../support/service.ts';

let service: Service;
let api: Client;
beforeAll(async () => {
  service = await startService();
  api = service.api;
  const add = async (name: string, plan: unknown, settings = {}) => {
    await api.post('/v1/workspaces', { name, source: { type: 'push' }, ...settings });
    if (plan) await api.push(name, plan);
  };
  const twice = planOf(['a', 'b'].map((name) => ({ name, desired: { size: 1 }, live: { size: 2 } })));
  await add('a-clean', sized(1), { labels: { env: 'prod', team: 'Payments' } });
  await add('b-unsettled', planOf([{ name: 'a', desired: { size: 1 }, live: { size: 2 }, recorded: { size: 2 } }]));
  await add('c-unscanned', null, { labels: { env: 'prod' }, concurrency_group: 'aws' });
  await add('d-overdue', sized(1), { schedule: '1s', timeout_seconds: 1 });
  await add('e-failing', sized(2), { source: { type: 'path', path: '/nowhere/100%' }, schedule: null });
  await add('f-drifted', twice, { labels: { env: 'dev' } });
  await add('g-failing', sized(1), { source: { type: 'path', path: '/nowhere' }, schedule: null });
  await Promise.all(['e-failing', 'g-failing'].map(api.scan));
  await waitFor('a plan to be overdue', async () => (await api.get('/v1/workspaces/d-overdue')).health === 'overdue');
});
afterAll(() => service.stop());

/** The first letters of the names, read two to a page. */
async function letters(query: string, cursor = '') {
  const page = await api.get(`/v1/workspaces?limit=2&${query}&cursor=${cursor}`);
  return (
    page.items.map(({ name }) => name[0]).join('') + (page.next_cursor ? await letters(query, page.next_cursor) : '')
  );
}

test('a workspace that is failing, overdue or never scanned is never clean', async () => {
  const { items } = await api.get('/v1/workspaces');
  expect(items.map(({ health }) => health)).toEqual(items.map(({ name }) => name.slice(2)));
});

test.each([
  ['', 'abcdefg'],
  ['order=worst', 'fegdcba'],
  ['order=worst&health=failing&health=overdue', 'egd'],
  ['health=clean', 'a'],
  ['verdict=drift', 'ef'],
  ['label=env=prod', 'ac'],
  ['label=env=prod&label=team!=Payments', 'c'],
  ['group=aws', 'c'],
  ['q=PAYM', 'a'],
  ['q=%25', 'e'],
])('"%s" lists %s', async (query, expected) => {
  expect(await letters(query)).toBe(expected);
});

test.each(['label=prod', 'health=sick'])('%s is refused by name', async (query) => {
  const { status, body } = await api.request('GET', `/v1/workspaces?${query}`);
  expect([status, body.detail]).toEqual([400, expect.stringContaining(query.split('=')[0])]);
});

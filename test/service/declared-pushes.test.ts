import { afterAll, beforeAll, expect, test } from 'vitest';
import { sized } from '../support/plans.ts';
import { type Client, type Service, startService } from '../support/service.ts';

let service: Service;
let api: Client;
beforeAll(async () => {
  service = await startService();
  api = service.api;
});
afterAll(() => service.stop());

const register = (name: string, ref?: string) => api.post('/v1/workspaces', { name, source: { type: 'push', ref } });

test.each([
  ['ref=refs/pull/7/merge', { ignored: 'other_ref', ref: 'refs/pull/7/merge' }],
  ['ref=main', { ignored: 'other_ref' }],
  ['targets=a.b', { ignored: 'targeted', targets: ['a.b'] }],
  ['targets=a.b["x,y"]&targets=c.d', { ignored: 'targeted', targets: ['a.b["x,y"]', 'c.d'] }],
  ['refresh=false', { ignored: 'not_refreshed' }],
])('a plan that declares %s is kept, and changes neither findings nor health', async (query, declared) => {
  const { name } = await register(Buffer.from(query).toString('hex'), 'release');
  await api.push(name, sized(2), '?ref=refs/heads/release&refresh=true&targets=');
  const state = () => Promise.all([api.findings(name), api.get(`/v1/workspaces/${name}`)]);
  const before = await state();
  expect(before).toMatchObject([[{ verdict: 'drift' }], { health: 'drifted' }]);
  expect(await api.push(name, sized(1), `?${query}`)).toMatchObject({ status: 'succeeded', ...declared });
  expect(await state()).toEqual(before);
});

test('a workspace that names no ref tracks main or master', async () => {
  await register('default');
  const ignored = async (ref: string) => (await api.push('default', sized(1), `?ref=${ref}`)).ignored;
  expect(await Promise.all(['origin/main', 'master', 'feature'].map(ignored))).toEqual([null, null, 'other_ref']);
});

test('an incomplete plan is refused even if it declares its targets', async () => {
  await register('incomplete');
  const response = await api.request(
    'POST',
    '/v1/workspaces/incomplete/plans?targets=a.b',
    sized(1, { complete: false }),
  );
  expect(response.status).toBe(422);
});

test('pushes with one Idempotency-Key count once, and another plan under it is refused', async () => {
  await api.post('/v1/workspaces', { name: 'once', source: { type: 'push' }, confirm_scans: 2 });
  await register('other');
  const push = (name: string, plan: unknown) =>
    api.request('POST', `/v1/workspaces/${name}/plans`, plan, { 'Idempotency-Key': 'run 17' });
  const plan = sized(2);
  expect((await push('once', 'not a plan')).status).toBe(422);
  const responses = await Promise.all([1, 2, 3, 4].map(() => push('once', plan)));
  expect(responses).toMatchObject(Array(4).fill({ status: 201, body: responses[0].body }));
  expect(await push('once', sized(3))).toMatchObject({ status: 422, text: expect.stringContaining('Idempotency-Key') });
  expect(await api.scans('once')).toHaveLength(1);
  expect(await api.findings('once')).toMatchObject([{ live: 2, persistent: false }]);
  expect((await push('other', plan)).body.workspace).toBe('other');
});

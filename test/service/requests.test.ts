import Fastify from 'fastify';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { requireRoles } from '../../src/api/auth.ts';
import { sized } from '../support/plans.ts';
import { queryOnce } from '../support/postgres.ts';
import { type Client, type Service, startService } from '../support/service.ts';

let service: Service;
let api: Client;
beforeAll(async () => {
  service = await startService();
  api = service.api;
  await api.post('/v1/workspaces', { name: 'there', source: { type: 'push' } });
});
afterAll(() => service.stop());

const source = { type: 'path', path: '/nowhere' };

test('the OpenAPI document comes from the route schemas', async () => {
  const { paths } = await api.get('/v1/openapi.json');
  expect(paths['/v1/workspaces'].post.requestBody.content['application/json'].schema.required).toEqual([
    'name',
    'source',
  ]);
});

test('a route that declares no role stops start-up', () => {
  const app = Fastify();
  requireRoles(app, 'token');
  expect(() => app.get('/v1/new', () => 'open')).toThrow('GET /v1/new declares no role');
});

test('a workspace is registered with defaults, changed, paused and resumed', async () => {
  const created = await api.request('POST', '/v1/workspaces', { name: 'net', source, env: { TOKEN: 'hush-hush' } });
  expect(created.status).toBe(201);
  expect(created.body).toMatchObject({
    tool: 'terraform',
    schedule: '1h',
    confirm_scans: 2,
    secret_names: { env: ['TOKEN'] },
  });
  expect(created.text).not.toContain('hush-hush');
  expect((await api.request('POST', '/v1/workspaces', { name: 'net', source })).status).toBe(409);

  await api.scan('net');
  const changed = await api.patch('/v1/workspaces/net', {
    schedule: '30 6 1 1 *',
    time_zone: 'Asia/Tokyo',
    labels: { team: 'net' },
  });
  expect(changed).toMatchObject({ source, labels: { team: 'net' }, secret_names: { env: ['TOKEN'] } });
  expect(changed.next_scan_at).toMatch(/-12-31T21:3[0-4]/);
  expect(await api.post('/v1/workspaces/net/pause')).toMatchObject({ paused: true, next_scan_at: null });
  expect(await api.post('/v1/workspaces/net/resume')).toMatchObject({
    paused: false,
    next_scan_at: changed.next_scan_at,
  });

  const page = await api.get('/v1/workspaces?limit=1');
  expect(page.items).toMatchObject([{ name: 'net' }]);
  expect(await api.get(`/v1/workspaces?cursor=${page.next_cursor}`)).toMatchObject({
    items: [{ name: 'there' }],
    next_cursor: null,
  });
});

test('deleting a workspace removes all that was stored of it, and frees its name', async () => {
  await api.post('/v1/workspaces', { name: 'gone', source: { type: 'push' } });
  const scan = await api.push('gone', sized(2));
  expect((await api.request('DELETE', '/v1/workspaces/gone')).status).toBe(204);
  expect((await api.request('GET', `/v1/scans/${scan.id}`)).status).toBe(404);
  expect(await queryOnce(service.databaseUrl, 'select 1 from observations union select 1 from findings')).toEqual([]);
  await api.post('/v1/workspaces', { name: 'gone', source: { type: 'push' } });
  expect(await api.scans('gone')).toEqual([]);
});

test.each([
  ['name', { name: undefined }],
  ['name', { name: 'a/b' }],
  ['source.type', { source: { type: 'ftp' } }],
  ['source.path', { source: { type: 'path' } }],
  ['source.path', { source: { type: 'path', path: 'relative' } }],
  ['source.url', { source: { type: 'git', url: 'https://me:hush-hush@git.invalid/infra.git' } }],
  ['schedule', { schedule: 'often' }],
  ['schedule', { schedule: 15 }],
  ['shedule', { shedule: '15m' }],
  ['tool', { tool: 'pulumi' }],
  ['confirm_scans', { confirm_scans: 0 }],
  ['env.PORT', { env: { PORT: 80 } }],
  ['env.A=B', { env: { 'A=B': 'hush-hush' } }],
  ['labels.team', { labels: { team: 'a\0b' } }],
])('a bad %s is refused by name: %j', async (field, fields) => {
  const refusal = await api.request('POST', '/v1/workspaces', { name: 'bad', source, ...fields });
  expect(refusal.headers.get('content-type')).toContain('application/problem+json');
  expect(refusal.body).toMatchObject({ status: 400, detail: expect.stringContaining(field), errors: [{ field }] });
  expect(refusal.text).not.toContain('hush-hush');
});

test.each([
  [400, 'limit', 'GET', '/v1/findings?limit=501'],
  [400, 'verdict', 'GET', '/v1/findings?verdict=bad'],
  [400, 'cursor', 'GET', '/v1/findings?cursor=bad'],
  [400, 'after_apply', 'POST', '/v1/workspaces/there/plans?after_apply=maybe', {}],
  [400, 'status', 'POST', '/v1/workspaces/there/applies', { status: 'done' }],
  [400, 'name', 'PATCH', '/v1/workspaces/there', { name: 'other' }],
  [400, 'url', 'POST', '/v1/channels', { name: 'c', type: 'slack', url: 'nowhere' }],
  [400, 'JSON', 'POST', '/v1/workspaces', '{"name":'],
  [404, 'absent', 'GET', '/v1/findings?workspace=absent'],
  [404, 'absent', 'POST', '/v1/workspaces/absent/plans', {}],
  [404, 'scan', 'GET', '/v1/scans/abc'],
  [404, 'finding', 'GET', '/v1/findings/abc'],
  [404, 'route', 'GET', '/v1/other'],
  [409, 'Push a plan', 'POST', '/v1/workspaces/there/scans'],
])('%i naming "%s" answers %s %s', async (status, word, method, path, body?) => {
  const refusal = await api.request(method, path, body);
  expect(refusal.status).toBe(status);
  expect(refusal.body).toMatchObject({ status, title: expect.any(String), detail: expect.stringContaining(word) });
});

test('empty filters count as absent', async () => {
  expect((await api.request('GET', '/v1/findings?workspace=&verdict=&status=open&limit=&cursor=')).status).toBe(200);
});

test('a channel is added, changed and deleted, and its URL is never shown', async () => {
  const channel = { name: 'ops', type: 'slack', url: 'http://127.0.0.1/hush-hush', workspaces: ['none'] };
  const shown = await api.post('/v1/channels', channel);
  expect(shown).toMatchObject({ name: 'ops', type: 'slack', workspaces: ['none'] });
  expect(JSON.stringify(shown)).not.toContain('hush');
  expect((await api.request('POST', '/v1/channels', channel)).status).toBe(409);
  expect(await api.patch('/v1/channels/ops', { type: 'webhook' })).toEqual({ ...shown, type: 'webhook' });
  await api.delete('/v1/channels/ops');
  expect(await api.get('/v1/channels')).toEqual({ items: [], next_cursor: null });
});

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { certify } from '../connections/support.ts';
import { tempDir } from '../service/modules.ts';
import { startMailpit } from '../support/mailpit.ts';
import { planOf, sized } from '../support/plans.ts';
import { type Client, runCommand, type Service, startService } from '../support/service.ts';
import { startWebhook } from '../support/webhook.ts';
import { drifted, inSeconds } from '../triage/support.ts';
import { addPushed } from '../web/support.ts';
import { KEY, startEventsApi } from './pagerduty.ts';

let service: Service;
let api: Client;
let trusted: Awaited<ReturnType<typeof certify>>;
beforeAll(async () => {
  trusted = await certify(await mkdtemp(join(tmpdir(), 'certificates-')), 'localhost');
  service = await startService({ env: { NODE_EXTRA_CA_CERTS: trusted.ca } });
  api = service.api;
});
afterAll(() => Promise.all([service.stop(), rm(dirname(trusted.ca), { recursive: true })]));

const PASSWORD = 'p@ss/word#1%';
const LOGIN = `mailer:${encodeURIComponent(PASSWORD)}`;
const HOSTILE = '<img src=x> [a](b)\r\nBcc: evil@example.com';

/** A workspace, and a channel of the same name for it alone. */
async function watch(name: string, channel: object, workspace = {}) {
  await addPushed(api, name, workspace);
  return api.post('/v1/channels', { name, workspaces: [name], ...channel });
}
const testOf = (name: string) => api.post(`/v1/channels/${name}/test`);
const tls = ({ cert, key }) => ['--smtp-tls-cert', cert, '--smtp-tls-key', key];
const mail = (smtp_url: string, to = ['ops@example.com']) => ({
  type: 'email',
  smtp_url,
  from: 'drift@example.com',
  to,
});

test('email goes out over STARTTLS with a login, as text and as HTML, and a plan can add no header or markup', async () => {
  const { port, mails } = await startMailpit(`mailer:${PASSWORD}`, ...tls(trusted), '--smtp-require-starttls');
  await watch('mailed', mail(`smtp://${LOGIN}@localhost:${port}`, ['ops@example.com', 'sre@example.com']));
  await api.push('mailed', planOf([drifted(`a["${HOSTILE}"]`, HOSTILE)]));
  await api.push('mailed', planOf([drifted(`a["${HOSTILE}"]`, 1)]));
  await expect.poll(mails).toHaveLength(2);

  const [detected, resolved] = await mails();
  const [, first] = (await api.get('/v1/channels/mailed/deliveries')).items;
  expect(detected).toMatchObject({
    Subject: 'Drift in mailed: 1 change',
    From: { Address: 'drift@example.com' },
    To: [{ Address: 'ops@example.com' }, { Address: 'sre@example.com' }],
    Bcc: [],
    MessageID: `${first.message_id}@driftsieve`,
  });
  expect(detected.Text).toMatch(/Desired: 1\r?\nLive: "<img src=x>.*Details: http.*\/findings\//s);
  expect(detected.HTML).toContain('&lt;img src=x');
  expect(detected.HTML).not.toContain('<img');
  expect(resolved.Text).toContain('Resolved: changed back');
});

test('a refused login, recipient or certificate is named, and never quoted', async () => {
  const allowed = ['--smtp-allowed-recipients', '@example.com$'];
  const { port, mails } = await startMailpit(`mailer:${PASSWORD}`, ...tls(trusted), '--smtp-require-tls', ...allowed);
  const stranger = await startMailpit('a:b', ...tls(await certify(await tempDir(), 'localhost')));
  await watch('refused', mail(`smtps://mailer:wrong@localhost:${port}`));
  const after = async (changes: object) => (await api.patch('/v1/channels/refused', changes)) && testOf('refused');

  expect(await testOf('refused')).toEqual({
    delivered: false,
    status_code: 535,
    error: expect.stringContaining('the login'),
  });
  expect((await after({ smtp_url: `smtp://a:b@localhost:${stranger.port}` })).error).toMatch(
    /certificate is not trusted/,
  );
  const smtp_url = `smtps://${LOGIN}@localhost:${port}`;
  expect((await after({ smtp_url, to: ['a@example.org'] })).error).toMatch(/every recipient/);
  expect(await after({ to: ['a@example.org', 'ops@example.com'] })).toMatchObject({ delivered: true });
  expect(await api.get('/v1/channels/refused')).toMatchObject({
    status: 'failing',
    last_error: expect.stringContaining('a@example.org'),
  });
  expect(await mails()).toHaveLength(1);
});

test('Teams gets an Adaptive Card, again after a 429, and a workflow that is off is named', async () => {
  const hook = await startWebhook();
  onTestFinished(hook.stop);
  await watch('carded', { type: 'teams', url: `${hook.url}/workflows/1/triggers/manual/paths/invoke?sig=s3cret` });
  hook.answerWith({ status: 429, headers: { 'retry-after': '1' } }, { status: 202, body: '' });
  await api.push('carded', sized(2));
  await expect.poll(hook.messages).toMatchObject([
    {
      type: 'message',
      attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content: { type: 'AdaptiveCard' } }],
    },
  ]);
  expect(hook.requests.map(({ path }) => path.split('?')[1])).toEqual(['sig=s3cret', 'sig=s3cret']);
  expect(hook.requests[1].raw).toMatch(/Drift in carded: 1 change.*Live: 2.*Action.OpenUrl/);

  hook.answerWith({ status: 400, body: '{"error":{"code":"WorkflowTriggerIsNotEnabled","message":"sig=s3cret"}}' });
  expect((await testOf('carded')).error).toBe('The receiver answered 400 (WorkflowTriggerIsNotEnabled).');
});

const opened = (name: string, cidr = '0.0.0.0/0') => ({
  name,
  desired: { cidr_blocks: ['10.0.0.0/8'] },
  live: { cidr_blocks: [cidr] },
});
const tagged = { name: 'tagged', desired: { tags: { a: '1' } }, live: { tags: { a: '2' } } };

test('PagerDuty has one incident for each high drift, which its end resolves, muted or not', async () => {
  const pager = await startEventsApi(KEY);
  await addPushed(api, 'paged');
  await api.push('paged', planOf([opened('early'), tagged]));
  const channel = await api.post('/v1/channels', {
    name: 'paged',
    type: 'pagerduty',
    workspaces: ['paged'],
    routing_key: KEY,
    url: pager.url,
  });
  expect(channel).toMatchObject({
    min_severity: 'high',
    events: ['drift.detected', 'drift.resolved'],
    next_digest_at: null,
  });
  pager.state.throttled = 1;
  await api.push('paged', planOf([opened('early'), opened('b'), opened('c'), tagged]));
  const components = () =>
    pager
      .incidents()
      .map(({ component }) => component.replace('example_thing.', ''))
      .sort();
  await expect.poll(components).toEqual(['b', 'c', 'early']);
  expect(pager.incidents()[0]).toMatchObject({
    severity: 'critical',
    source: 'paged',
    summary: expect.stringContaining('cidr_blocks'),
  });

  const snoozed = (await api.findings('paged')).find(({ address }) => address.endsWith('.b'));
  await api.post(`/v1/findings/${snoozed.id}/snooze`, { until: inSeconds(3600), reason: 'Later' });
  await api.push(
    'paged',
    planOf([opened('early', '10.0.0.0/8'), opened('b', '10.0.0.0/8'), opened('c', '::/0'), tagged]),
  );
  await expect.poll(components).toEqual(['c']);
  expect(await testOf('paged')).toMatchObject({ delivered: true, status_code: 202 });
  expect([components(), pager.events.at(-2).payload.severity]).toEqual([['c'], 'info']);
});

test('what a wrong integration key lost is triggered once the key is mended', async () => {
  const pager = await startEventsApi(KEY);
  await watch('mistyped', { type: 'pagerduty', routing_key: 'f'.repeat(32), url: pager.url });
  await api.push('mistyped', planOf([opened('a')]));
  await expect
    .poll(() => api.get('/v1/channels/mistyped'))
    .toMatchObject({ last_error: 'The receiver answered 400 (Invalid routing key).', pending: 0 });
  await api.patch('/v1/channels/mistyped', { routing_key: KEY });
  await expect.poll(pager.incidents).toMatchObject([{ source: 'mistyped' }]);
});

test("a JSON webhook has the workspace's labels and commit", async () => {
  const hook = await startWebhook();
  onTestFinished(hook.stop);
  const about = { labels: { team: 'data' }, commit: 'abc123' };
  await watch('hooked', { type: 'webhook', url: hook.url }, { labels: about.labels });
  await api.push('hooked', sized(2), '?commit=abc123');
  await expect.poll(hook.messages).toMatchObject([{ type: 'drift.detected', ...about, findings: [about] }]);
});

test.each([
  [{ type: 'teams' }, 'url'],
  [{ type: 'slack', url: 'http://localhost:1', to: ['a@example.com'] }, 'to'],
  [{ ...mail('smtp://localhost:1'), to: undefined }, 'to'],
  [mail('smtp://localhost:1', ['a@example.com, b@example.com']), 'to.0'],
  [mail('smtp://user:pass/word@localhost:1'), 'smtp_url'],
  [mail('smtp://localhost:1?sendmail=true'), 'smtp_url'],
  [{ type: 'pagerduty', url: 'http://localhost:1' }, 'routing_key'],
  [{ type: 'pagerduty', url: 'http://localhost:1', routing_key: KEY, events: ['drift.detected'] }, 'events'],
  [{ type: 'pagerduty', url: 'http://localhost:1', routing_key: KEY, events: ['digest'] }, 'events'],
])('%j is refused for its %s, also before a sync changes anything', async (channel, field) => {
  const given = { name: 'bad', workspaces: ['none'], ...channel };
  const added = await api.request('POST', '/v1/channels', given);
  const synced = await api.request('POST', '/v1/sync?dry_run=true', { channels: [given] });
  expect([added.body.errors, synced.body.errors]).toMatchObject([[{ field }], [{ field: `channels.0.${field}` }]]);
});

test('the command line adds them, a sync finds them unchanged, and no list or page shows a credential', async () => {
  const env = {
    DRIFTSIEVE_URL: service.url,
    DRIFTSIEVE_TOKEN: service.token,
    KEY,
    SMTP: `smtp://${LOGIN}@localhost:1`,
    URL: 'http://localhost:1',
  };
  const add = (words: string) => runCommand(['channel', 'add', ...words.split(' '), '--workspace', 'none'], env);
  await add('cli-mail --type email --smtp-url-env SMTP --from drift@example.com --to ops@example.com');
  await add('cli-pager --type pagerduty --routing-key-env KEY --url-env URL');
  const channels = [
    { name: 'cli-mail', workspaces: ['none'], ...mail(env.SMTP) },
    { name: 'cli-pager', workspaces: ['none'], type: 'pagerduty', routing_key: KEY, url: env.URL },
  ];
  const { items } = await api.post('/v1/sync?dry_run=true', { channels });
  expect(items.filter(({ name }) => name.startsWith('cli-')).map(({ action }) => action)).toEqual([
    'unchanged',
    'unchanged',
  ]);
  expect((await api.request('PATCH', '/v1/channels/cli-pager', { type: 'webhook' })).status).toBe(400);

  const paths = [
    '/v1/channels',
    '/channels',
    '/channels/cli-mail',
    '/channels/cli-mail/settings',
    '/channels/cli-pager/settings',
    '/v1/audit',
  ];
  const shown = [
    await Promise.all(paths.map((path) => api.get(path))),
    (await runCommand(['channel', 'list', '--json'], env)).stdout,
  ];
  expect(JSON.stringify([shown, service.server.output()])).not.toMatch(/0123456789abcdef|mailer|p%40ss|s3cret/);
});

import { expect, test } from 'vitest';
import { planOf, sized } from '../support/plans.ts';
import { createClient } from '../support/service.ts';
import { drifted, inSeconds, noisy, useService } from './support.ts';

const { api, service, watch } = useService();
const reason = 'Ticket 12';
const events = async (path: string) => (await api().get(`${path}/triage`)).items.map(({ type }) => type).reverse();
const countsOf = async (name: string) => (await api().get(`/v1/workspaces/${name}`)).counts;

test('an acknowledgement lasts until the value changes, and the history says who gave it and why it ended', async () => {
  const { name, path } = await watch(sized(2));
  await api().push(name, sized(2));
  const { token } = await api().post('/v1/tokens', { name: 'on-call', role: 'operator' });
  const acknowledged = await createClient(service().url, token).post(`${path}/acknowledgement`, { reason });
  expect(acknowledged).toMatchObject({
    status: 'open',
    verdict: 'drift',
    acknowledged: true,
    muted: false,
    snoozed: false,
  });
  expect(acknowledged.acknowledgement).toMatchObject({ by: 'on-call', reason });

  await api().push(name, sized(2));
  expect((await api().get(path)).acknowledged).toBe(true);
  await api().push(name, sized(3));
  await api().push(name, sized(2));
  expect(await api().get(path)).toMatchObject({ acknowledged: false, acknowledgement: null });
  expect((await api().get(`${path}/history?transitions=true`)).items).toMatchObject([
    { live: 2, triage: [] },
    { live: 3, triage: [{ type: 'acknowledgement_lapsed', by: null, reason: 'The values changed.' }] },
    { transition: null, triage: [{ type: 'acknowledged', by: 'on-call', reason }] },
    { transition: { type: 'opened' }, triage: [] },
  ]);
});

test('acknowledged flapping stays so through new spellings', async () => {
  const { name, path } = await watch(planOf([noisy('a')]));
  await api().post(`${path}/acknowledgement`, { reason });
  await api().push(name, planOf([noisy('a', 'document', 4)]));
  expect(await api().get(path)).toMatchObject({ verdict: 'flapping', acknowledged: true });
});

test('drift that returns after being resolved keeps its snooze, and loses its acknowledgement and correction', async () => {
  const { name, path } = await watch(sized(2));
  await api().post(`${path}/acknowledgement`, { reason });
  await api().post(`${path}/snooze`, { reason, until: inSeconds(3600) });
  await api().post(`${path}/correction`, { reason, verdict: 'flapping' });
  await api().push(name, sized(1));
  expect((await api().request('POST', `${path}/acknowledgement`, { reason })).status).toBe(409);
  await api().push(name, sized(2));
  expect(await api().get(path)).toMatchObject({
    verdict: 'drift',
    acknowledged: false,
    snoozed: true,
    correction: null,
  });
});

test('a snooze ends at its time with no scan', async () => {
  const { path } = await watch(sized(2));
  const until = inSeconds(3600);
  expect(await api().post(`${path}/snooze`, { reason, until })).toMatchObject({ snoozed: true, snooze: { until } });
  await expect.poll(() => api().post(`${path}/snooze`, { reason, until: inSeconds(1) })).toBeTruthy();
  await expect.poll(() => api().get(path)).toMatchObject({ snoozed: false, snooze: null });
});

test.each(['flapping', 'undecided', 'unapplied'])(
  'a correction to %s lapses when the values change',
  async (verdict) => {
    const { name, path } = await watch(sized(2));
    expect(await api().post(`${path}/correction`, { reason, verdict })).toMatchObject({
      verdict,
      analysis_verdict: 'drift',
    });
    expect(await countsOf(name)).toMatchObject({ drift: 0, [verdict]: 1 });

    // The state now holds the live value. Only the analysis's own earlier finding says that this is drift.
    const refreshed = planOf([{ ...drifted('a'), recorded: { size: 2 } }]);
    expect((await api().push(name, refreshed)).counts).toMatchObject({ drift: 0, [verdict]: 1 });
    expect((await api().get(`/v1/findings?workspace=${name}&verdict=${verdict}`)).items).toMatchObject([
      { verdict, analysis_verdict: 'drift', correction: { verdict, by: 'admin', reason } },
    ]);

    expect((await api().push(name, sized(3))).counts).toMatchObject({ drift: 1, [verdict]: 0 });
    expect(await api().get(path)).toMatchObject({ verdict: 'drift', correction: null });
    expect(await events(path)).toEqual(['corrected', 'correction_lapsed']);
  },
);

test('a correction to drift outlives a scan without the finding', async () => {
  const { name, path } = await watch(planOf([noisy('a')]));
  await api().post(`${path}/correction`, { reason, verdict: 'drift' });
  await api().push(name, sized(1));
  expect((await api().push(name, planOf([noisy('a')]))).counts).toMatchObject({ drift: 1, flapping: 0 });
  expect(await api().get(path)).toMatchObject({ status: 'open', verdict: 'drift', analysis_verdict: 'flapping' });
});

test.each([
  ['acknowledgement', {}, 'acknowledged'],
  ['snooze', { until: inSeconds(3600) }, 'snoozed'],
  ['correction', { verdict: 'flapping' }, 'corrected'],
])('undoing the %s leaves the finding as it was, and is on record once', async (mark, details, type) => {
  const { name, finding, path } = await watch(sized(2));
  await api().post(`${path}/${mark}`, { reason, by: 'Night shift', ...details });
  expect(await api().delete(`${path}/${mark}?reason=Wrong+one`)).toEqual(finding);
  expect(await api().delete(`${path}/${mark}`)).toEqual(finding);
  expect(await countsOf(name)).toMatchObject({ drift: 1, flapping: 0 });
  expect((await api().get(`${path}/history`)).items[0].triage).toMatchObject([
    { type: `${mark}_undone`, by: 'admin', reason: 'Wrong one' },
    { type, by: 'Night shift', token: 'admin', reason, ...details },
  ]);
});

test('a decision that cannot be taken is refused in words and changes nothing', async () => {
  const { name, finding, path } = await watch(sized(2));
  await api().push(name, sized(3));
  for (const [mark, body, status, words] of [
    ['acknowledgement', {}, 400, 'reason is required'],
    ['acknowledgement', { reason: '  ' }, 400, 'reason must be'],
    ['acknowledgement', { reason: 'a\0' }, 400, 'reason must be'],
    ['acknowledgement', { reason, digest: finding.digest }, 409, 'have changed'],
    ['snooze', { reason, until: inSeconds(-5) }, 400, 'in the future'],
    ['snooze', { reason, until: '2999-02-30T00:00:00Z' }, 400, 'must be a time'],
    ['snooze', { reason, until: '2999-02-03T00:00:00' }, 400, 'zone'],
    ['correction', { reason, verdict: 'noise' }, 400, 'must be one of'],
    ['correction', { reason, verdict: 'drift' }, 409, 'already says drift'],
  ] as const) {
    const response = await api().request('POST', `${path}/${mark}`, body);
    expect(response.body).toMatchObject({ status, detail: expect.stringContaining(words) });
  }
  expect(await events(path)).toEqual([]);
  expect((await api().request('POST', '/v1/findings/absent/acknowledgement', { reason })).status).toBe(404);
});

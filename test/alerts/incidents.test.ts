import { expect, test } from 'vitest';
import { tempDir } from '../service/modules.ts';
import { planOf, sized } from '../support/plans.ts';
import { KEY, startEventsApi } from './pagerduty.ts';
import { alertingService } from './support.ts';

const at = alertingService();
const DRIFT = ['drift.detected', 'drift.resolved'];

/** A PagerDuty channel for all drift of the team of that name. */
async function pagerOf(team: string, settings = {}) {
  const pager = await startEventsApi(KEY);
  const channel = { name: team, type: 'pagerduty', routing_key: KEY, url: pager.url, min_severity: 'low' };
  await at.api.post('/v1/channels', { ...channel, labels: { team }, ...settings });
  return {
    ...pager,
    sources: () =>
      pager
        .incidents()
        .map(({ source }) => source)
        .sort(),
  };
}

async function drifted(name: string, team: string, plan = sized(2)) {
  await at.workspace(name, { labels: { team } });
  await at.api.push(name, plan);
}

test('the incidents of a deleted, relabelled or filtered workspace are resolved, and no others', async () => {
  const pager = await pagerOf('net');
  for (const name of ['deleted', 'filtered', 'kept', 'moved']) await drifted(name, 'net');
  await expect.poll(pager.sources).toEqual(['deleted', 'filtered', 'kept', 'moved']);

  await at.api.delete('/v1/workspaces/deleted');
  await at.api.patch('/v1/workspaces/moved', { labels: { team: 'other' } });
  await at.api.patch('/v1/channels/net', { workspaces: ['deleted', 'kept', 'moved'], min_severity: 'high' });
  await expect.poll(pager.sources).toEqual(['kept']);

  await at.api.patch('/v1/channels/net', { workspaces: null, min_severity: 'low' });
  await at.api.patch('/v1/workspaces/moved', { labels: { team: 'net' } });
  await expect.poll(pager.sources).toEqual(['filtered', 'kept', 'moved']);
  expect(pager.events.filter(({ event_action }) => event_action === 'resolve')).toHaveLength(3);
});

test('a channel that stops taking an event has its incidents resolved, and triggered if it takes it again', async () => {
  const scans = ['scan.failing', 'scan.recovered'];
  const pager = await pagerOf('data', { events: [...DRIFT, ...scans] });
  await drifted('drifting', 'data');
  await at.workspace('failing', { source: { type: 'path', path: await tempDir() }, labels: { team: 'data' } });
  for (let scan = 0; scan < 3; scan++) await at.api.scan('failing');
  await expect.poll(pager.sources).toEqual(['drifting', 'failing']);

  await at.api.patch('/v1/channels/data', { events: DRIFT });
  await expect.poll(pager.sources).toEqual(['drifting']);
  await at.api.patch('/v1/channels/data', { events: scans });
  await expect.poll(pager.sources).toEqual(['failing']);
});

test('each finding has one incident, also after a new analysis has joined findings or cut them up', async () => {
  const pager = await pagerOf('web');
  const desired = { settings: { a: '1', b: '1' } };
  const plan = (a: string, b: string) => planOf([{ name: 'a', desired, live: { settings: { a, b } } }]);
  const pushUnder = async (settings: object) => {
    const block = { attributes: { settings: { type: ['map', 'string'], optional: true, ...settings } } };
    await at.api.put('/v1/workspaces/recut/schema', {
      provider_schemas: { 'registry.terraform.io/example/example': { resource_schemas: { example_thing: { block } } } },
    });
    await at.api.push('recut', plan('2', '2'));
  };
  const expectIncidents = async (count: number) => {
    const keys = (await at.api.findings('recut')).map(({ id }) => `driftsieve/finding/${id}`).sort();
    expect(keys).toHaveLength(count);
    await expect.poll(pager.keys).toEqual(keys);
  };

  await drifted('recut', 'web', plan('2', '2'));
  await expectIncidents(2);
  await pushUnder({ sensitive: true });
  await expectIncidents(1);
  await pushUnder({});
  await expectIncidents(2);
  await at.api.push('recut', plan('1', '2'));
  await expectIncidents(1);
});

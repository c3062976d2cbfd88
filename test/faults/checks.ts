import { expect } from 'vitest';
import type { Body } from '../support/client.ts';
import { processesUnder } from '../terraform/sandbox.ts';
import { HELD, type Load, SCHEDULED } from './load.ts';
import type { FilesModule } from './modules.ts';
import type { Rig } from './rig.ts';

const PATIENT = { timeout: 180_000 };

export async function checkSchedulesGoOn(rig: Rig) {
  const [{ last }] = await rig.sql('select max(id) as last from scans');
  const scanned = `select distinct name from scans s join workspaces w on w.id = workspace_id
    where s.id > ${last} and trigger = 'schedule' and status = 'succeeded' order by name`;
  await expect.poll(() => rig.sql(scanned)).toEqual(SCHEDULED.toSorted().map((name) => ({ name })));
}

/** Returns how many scans succeeded, by trigger. */
export async function checkScans(rig: Rig, { accepted, pushes }: Load): Promise<Record<string, number>> {
  const stuck = `select * from scans where status in ('queued', 'running') or lease_until is not null`;
  await expect.poll(() => rig.sql(stuck)).toEqual([]);
  expect(await rig.sql(`select id, error from scans where status = 'failed'`)).toEqual([]);

  const scans = await rig.sql(`select s.*, name from scans s join workspaces w on w.id = workspace_id
    where status = 'succeeded' order by seq`);
  const ids = new Set(scans.map(({ id }) => id));
  expect([...accepted].filter((id) => !ids.has(id))).toEqual([]);

  // A scan that was recorded twice would have taken two numbers, and kept only the second.
  for (const { name, last_seq } of await rig.sql('select name, last_seq from workspaces')) {
    const numbers = scans.filter((scan) => scan.name === name && scan.seq !== null).map(({ seq }) => seq);
    expect(numbers, name).toEqual(Array.from({ length: last_seq }, (_, index) => index + 1));
  }
  for (const [name, { counted, stale }] of pushes) {
    expect(scans.filter((scan) => scan.name === name).map(({ ignored }) => ignored)).toEqual([
      ...Array(counted).fill(null),
      ...Array(stale).fill('superseded'),
    ]);
    const open = await rig.ask('GET', `/v1/findings?workspace=${name}`);
    expect(open.items).toMatchObject([{ address: `example_thing.r${counted}` }]);
  }

  const counts: Record<string, number> = {};
  for (const { trigger } of scans) counts[trigger] = (counts[trigger] ?? 0) + 1;
  return counts;
}

/** What the webhook heard must be just what the users did, each thing under one message id. Returns how many. */
export async function checkAlerts(rig: Rig, { pushes }: Pick<Load, 'pushes'>, files: FilesModule, watching = [HELD]) {
  await expect.poll(() => rig.sql(`select * from deliveries where status <> 'delivered'`), PATIENT).toEqual([]);
  const expected = watching.flatMap((name) => files.drifted.map((address) => `drift.detected ${name} ${address}`));
  for (const [name, { counted }] of pushes) {
    for (let n = 1; n <= counted; n++) {
      expected.push(`drift.detected ${name} example_thing.r${n}`);
      if (n < counted) expected.push(`drift.resolved ${name} example_thing.r${n}`);
    }
  }
  const received = rig.hook.requests.filter(({ status }) => status === 200);
  const messages = new Map(received.map(({ headers, body }) => [headers['webhook-id'], body]));
  const heard = [...messages.values()].flatMap(({ type, workspace, findings = [{}] }) =>
    findings.map(({ address }: Body) => `${type} ${workspace} ${address}`),
  );
  expect(heard.sort()).toEqual(expected.sort());
  return heard.length;
}

/** No process has died of a fault, and each is ready again. */
export async function checkReady(rig: Rig) {
  for (const { client } of rig.nodes) {
    expect((await client.request('GET', '/healthz')).status).toBe(200);
    await expect.poll(async () => (await client.request('GET', '/readyz')).status).toBe(200);
  }
}

export async function checkNoProcessLeft(rig: Rig) {
  await expect.poll(() => processesUnder(rig.root)).toEqual([]);
}

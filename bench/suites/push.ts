import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { startWebhook } from '../../test/support/webhook.ts';
import { bareParse, median, scratchFolder, seconds, sideBySide, slowestDuring } from '../measure.ts';
import { type PlanShape, writePlan } from '../plans.ts';
import { addPushWorkspace, type Installation, pushFile, type Running, withInstallation } from '../service.ts';
import { printTable, type Row, target } from '../table.ts';
import { peakMemory } from '../usage.ts';

/** Small plans that one client sends in a run. */
const EACH = 125;
const folder = scratchFolder();

function planFile({ resources, changed = 0.02, variant = 0 }: PlanShape): string {
  return writePlan(join(folder, `${resources}-${changed}-${variant}.json`), { resources, changed, variant });
}

/** Each round has a workspace of its own, which gets a plan, the same again, and one whose drift has other values. */
async function againstParse(
  service: Running,
  shape: PlanShape,
  rounds: number,
  limit?: number,
): Promise<Record<string, Row>> {
  const [plan, changed] = [planFile(shape), planFile({ ...shape, variant: 1 })];
  const findings = shape.resources * (shape.changed ?? 0.02);
  const name = (round: number): string => `large-${findings}-${round}`;
  const push = (file: string) => async (round: number) =>
    assert((await pushFile(service, name(round), file)).change_count >= findings);
  for (let round = 0; round < rounds; round++) await addPushWorkspace(service, name(round));
  const [parse = 0, ...pushes] = await sideBySide(rounds, () => bareParse(plan), push(plan), push(plan), push(changed));
  const rows = ['first push', 'the same plan', 'a changed plan'].map((what, at) => {
    const [ours = 0, size] = [pushes[at], Math.round(statSync(plan).size / 1e6)];
    const row = { 'Push s': ours, 'JSON.parse s': parse, Ratio: ours / parse };
    return [
      `${size} MB, ${findings.toLocaleString('en')} resources changed, ${what}`,
      { ...row, ...(limit && target(`${limit}x`, ours / parse <= limit)) },
    ];
  });
  return Object.fromEntries(rows);
}

/** A new process for each size, so that its peak is this plan's. It gets five in a row, each unlike the one before. */
async function bySize({ start }: Installation, resources: number): Promise<[megabytes: number, Row]> {
  const files = [0, 1].map((variant) => planFile({ resources, variant }));
  const service = await start('serve');
  const name = `size-${resources}`;
  await addPushWorkspace(service, name);
  const probe = (): Promise<unknown> => service.api.get('/v1/workspaces?limit=10');
  await probe();
  const times: number[] = [];
  const pushing = async (): Promise<void> => {
    for (const at of [0, 1, 0, 1, 0]) times.push(await seconds(() => pushFile(service, name, files[at] as string)));
  };
  const slowest = await slowestDuring(pushing(), probe);
  const [megabytes, peak] = [statSync(files[0] as string).size / 1e6, peakMemory(service.pid)];
  await service.stop();
  const row = { 'Push s': median(times), 'ms per MB': (median(times) * 1000) / megabytes };
  const met = target('400 MB, 100 ms', peak < 400 && slowest < 100);
  return [megabytes, { ...row, 'Peak MB': peak, 'Slowest other request ms': slowest, ...met }];
}

/** Eight clients with a push token, each sending plans of 30 resources to a workspace of its own. */
async function smallPushes(service: Running, label: string, variants: number): Promise<Row> {
  const files = Array.from({ length: variants }, (_, variant) => planFile({ resources: 30, changed: 0.1, variant }));
  const workspaces = Array.from({ length: 8 }, (_, at) => `${label}-${at}`);
  for (const name of workspaces) await addPushWorkspace(service, name);
  const { token } = await service.api.post('/v1/tokens', { name: label, role: 'push', workspaces });
  const client = async (name: string): Promise<void> => {
    for (let at = 0; at < EACH; at++) await pushFile(service, name, files[at % variants] as string, token);
  };
  const all = (): Promise<unknown> => Promise.all(workspaces.map(client));
  // The first run warms the service up.
  await all();
  const rate = (workspaces.length * EACH) / (await seconds(all));
  return { 'A second': rate, ...target('100', rate >= 100) };
}

/** Growth of every table and index, dead rows included, over many scans: Postgres grows by whole pages. */
async function bytesStored({ sql }: Installation, service: Running, resources: number, scans: number): Promise<Row> {
  const [name, file] = [`stored-${resources}`, planFile({ resources, changed: 1 })];
  const size = async (): Promise<number> =>
    Number((await sql('select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables'))[0].bytes);
  await addPushWorkspace(service, name);
  await pushFile(service, name, file);
  await sql('vacuum');
  const before = await size();
  for (let scan = 0; scan < scans; scan++) await pushFile(service, name, file);
  const bytes = ((await size()) - before) / scans;
  const [{ open }] = await sql(`select count(*)::int as open from findings where status = 'open'`);
  return { 'Open findings': open, 'Bytes a scan': bytes, ...target('1 KB', bytes < 1000) };
}

/** Pushed plans, from the request to stored findings, with a channel listening. Needs Linux. */
export async function run(): Promise<void> {
  const webhook = await startWebhook();
  await withInstallation(async (installation) => {
    const service = await installation.start('serve');
    await service.api.post('/v1/channels', { name: 'all', type: 'slack', url: webhook.url });
    printTable('Plan', {
      ...(await againstParse(service, { resources: 9000 }, 7, 1.7)),
      ...(await againstParse(service, { resources: 5000, changed: 1 }, 3)),
    });
    printTable('Small plans', {
      Unchanged: await smallPushes(service, 'unchanged', 1),
      'New values every time': await smallPushes(service, 'changing', EACH),
    });
    await service.stop();
    const sizes: Record<string, Row> = {};
    for (const resources of [9000, 21_000, 42_000]) {
      const [megabytes, row] = await bySize(installation, resources);
      sizes[`${Math.round(megabytes)} MB`] = row;
    }
    printTable('Plan', sizes);
  }).finally(() => webhook.stop());

  const stored: Record<string, Row> = {};
  for (const resources of [30, 2000]) {
    stored[`${resources.toLocaleString('en')} resources, all changed`] = await withInstallation(async (installation) =>
      bytesStored(installation, await installation.start('serve'), resources, 100),
    );
  }
  printTable('Unchanged scan', stored);
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '../../test/support/client.ts';
import { startRedis } from '../../test/support/redis.ts';
import { scratchFolder, seconds } from '../measure.ts';
import { type Installation, withInstallation } from '../service.ts';
import { printTable, type Row, target } from '../table.ts';

const WORKSPACES = 5000;

async function fallDue({ start, sql }: Installation, REDIS_URL: string): Promise<Row> {
  const path = scratchFolder();
  writeFileSync(join(path, 'main.tf'), 'resource "terraform_data" "one" {}\n');
  const { api } = await start('api', { REDIS_URL });
  const names = Array.from({ length: WORKSPACES }, (_, at) => `ws-${at}`);
  const register = async (): Promise<void> => {
    while (names.length > 0) {
      await api.post('/v1/workspaces', { name: names.pop(), source: { type: 'path', path }, schedule: '0 6 * * *' });
    }
  };
  await Promise.all(Array.from({ length: 4 }, register));
  await sql(`update workspaces set next_scan_at = now() + interval '1 day'; delete from scans`);
  await Promise.all([start('worker', { REDIS_URL }), start('worker', { REDIS_URL })]);

  await sql('update workspaces set next_scan_at = now()');
  const dispatched = `select count(*)::int from scans where dispatched_at is not null or status <> 'queued'`;
  const taken = await seconds(() => waitFor('scans', async () => (await sql(dispatched))[0].count >= WORKSPACES));
  // Time for a second scan of any workspace to show.
  await sleep(3000);
  const [{ scans, workspaces }] = await sql(`select count(*)::int as scans,
    count(distinct workspace_id)::int as workspaces from scans where trigger = 'schedule'`);
  const once = scans === WORKSPACES && workspaces === WORKSPACES;
  return { Scans: scans, Workspaces: workspaces, Seconds: taken, ...target('each once, 10 s', once && taken < 10) };
}

/** 5,000 workspaces fall due at one instant. Two workers compete to queue them, and start real scans meanwhile. */
export async function run(): Promise<void> {
  const redis = await startRedis();
  try {
    printTable('Queue', {
      Postgres: await withInstallation((installation) => fallDue(installation, '')),
      Redis: await withInstallation((installation) => fallDue(installation, redis.url)),
    });
  } finally {
    await redis.stop();
  }
}

import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Client } from '../support/client.ts';
import { fill, routeTable } from '../support/routes.ts';
import type { Service } from '../support/service.ts';
import { tools } from '../support/tools.ts';

/** Text by the name of the place where it was found. */
export type Places = Record<string, string>;

/** A secret as it is, in hex as a dump shows bytes, and in base64 at each alignment. */
function spellingsOf(secret: string) {
  const base64 = [0, 1, 2].map((skip) => Buffer.from(secret.slice(skip)).toString('base64').slice(0, -4));
  return [secret, Buffer.from(secret).toString('hex'), ...base64];
}

export function leaksIn(places: Places, secrets: Record<string, string>) {
  return Object.entries(secrets).flatMap(([name, secret]) =>
    Object.keys(places)
      .filter((place) => spellingsOf(secret).some((spelling) => places[place].includes(spelling)))
      .map((place) => `${name} in ${place}`),
  );
}

export async function databaseDump(service: Service): Promise<Places> {
  return { 'the database': (await execa(tools.pgDump, [`--dbname=${service.databaseUrl}`])).stdout };
}

/** Hears every command that Redis gets from now on, since finished jobs are removed. */
export async function watchRedis(url: string) {
  const monitor = execa(tools.valkeyCli, ['-u', url, 'monitor'], { reject: false });
  await new Promise((resolve) => monitor.stdout.once('data', resolve));
  return async (): Promise<Places> => {
    monitor.kill();
    return { Redis: (await monitor).stdout };
  };
}

/** Every file, and the unpacked objects of every git repository. */
export async function filesIn(dir: string): Promise<Places> {
  const places: Places = {};
  for (const entry of await readdir(dir, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    // Providers are large, and the same for everyone.
    if (entry.isFile() && !entry.name.startsWith('terraform-provider-')) places[path] = await readFile(path, 'latin1');
    if (entry.isDirectory() && entry.name === 'objects') {
      const args = [`--git-dir=${entry.parentPath}`, 'cat-file', '--batch-all-objects', '--batch'];
      places[path] = (await execa(tools.git, args)).stdout;
    }
  }
  return places;
}

/** The answer of every GET route and page, with each of `ids` as its parameter. Each route must answer once. */
export async function responsesOf(api: Client, ids: string[]) {
  const places: Places = {};
  const unanswered: string[] = [];
  for (const { method, path, role } of await routeTable(api)) {
    if (method !== 'GET') continue;
    const urls = new Set(ids.map((id) => fill(path, id)));
    if (path === '/v1/findings') urls.add(`${path}?status=resolved`);
    let answered = role === 'public';
    for (const url of urls) {
      const { status, text, headers } = await api.request('GET', url);
      places[`GET ${url}`] = JSON.stringify([...headers]) + text;
      answered ||= status === 200;
    }
    if (!answered) unanswered.push(path);
  }
  return { places, unanswered };
}

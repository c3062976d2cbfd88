import { allRows, firstRow, type Sql } from './database.ts';
import { type Page, type PageRequest, toPage } from './page.ts';

export const CHANNEL_TYPES = ['slack', 'webhook'] as const;

export interface ChannelSettings {
  type: (typeof CHANNEL_TYPES)[number];
  sealed_url: Buffer;
  workspaces: string[] | null;
}

export interface Channel extends ChannelSettings {
  id: string;
  name: string;
  created_at: Date;
}

/** Returns nothing if the name is taken. */
export function insertChannel(sql: Sql, name: string, settings: ChannelSettings): Promise<Channel | undefined> {
  return firstRow(
    sql,
    `insert into channels (name, type, sealed_url, workspaces) values ($1, $2, $3, $4)
     on conflict (name) do nothing returning *`,
    [name, settings.type, settings.sealed_url, settings.workspaces],
  );
}

export function updateChannel(sql: Sql, id: string, settings: ChannelSettings): Promise<Channel | undefined> {
  return firstRow(sql, 'update channels set type = $2, sealed_url = $3, workspaces = $4 where id = $1 returning *', [
    id,
    settings.type,
    settings.sealed_url,
    settings.workspaces,
  ]);
}

export function findChannel(sql: Sql, name: string): Promise<Channel | undefined> {
  return firstRow(sql, 'select * from channels where name = $1', [name]);
}

export async function listChannels(sql: Sql, { limit, cursor }: PageRequest): Promise<Page<Channel>> {
  const rows = await allRows<Channel>(sql, 'select * from channels where name > $1 order by name limit $2', [
    cursor ?? '',
    limit + 1,
  ]);
  return toPage(rows, limit, (row) => row.name);
}

export async function deleteChannel(sql: Sql, id: string): Promise<void> {
  await sql.query('delete from channels where id = $1', [id]);
}

import { type ChannelReport, findChannel } from '../store/channels.ts';
import type { Sql } from '../store/database.ts';
import { notFound } from './problem.ts';

export function noChannel(name: string): never {
  return notFound(`channel named "${name}"`);
}

export async function channelNamed(sql: Sql, name: string): Promise<ChannelReport> {
  return (await findChannel(sql, name)) ?? noChannel(name);
}

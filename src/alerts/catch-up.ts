import { reviewCoveredWorkspaces } from '../store/alert-reviews.ts';
import type { Channel } from '../store/channels.ts';
import type { Sql } from '../store/database.ts';
import { insertDeliveries } from '../store/deliveries.ts';
import { candidatesNewTo, saveTold } from '../store/finding-alerts.ts';
import type { OpenEvent } from './event.ts';
import { listItems } from './list-findings.ts';
import { newsFor } from './news.ts';

/** Tells a new or changed channel, in one message, of the open findings that it would have been told about. */
export async function catchUp(sql: Sql, channel: Channel, now: Date): Promise<void> {
  const news = newsFor(channel, await candidatesNewTo(sql, channel.id), [], now);
  await saveTold(sql, news.told);
  // These set the clocks for reminders, and pick up any commit that ran too early to see the channel.
  await reviewCoveredWorkspaces(sql, channel.id);

  const items = [...new Map(news.items.map((item) => [item.finding.id, item])).values()];
  if (items.length === 0) return;
  const event: OpenEvent = {
    type: 'findings.open',
    timestamp: now.toISOString(),
    workspaces: new Set(items.map(({ finding }) => finding.workspace_id)).size,
    ...(await listItems(sql, items)),
  };
  await insertDeliveries(sql, [{ channelId: channel.id, event }]);
}

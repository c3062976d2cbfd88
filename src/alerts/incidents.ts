import { type Channel, lockChannel } from '../store/channels/channels.ts';
import { insertDeliveries } from '../store/channels/deliveries.ts';
import { closeIncident, openIncident, takeStrandedIncidents } from '../store/channels/incidents.ts';
import type { Sql } from '../store/database.ts';
import type { AlertEvent, WithdrawalEvent } from './event.ts';
import { incidentOf } from './rules/incident.ts';
import { ADAPTERS } from './send.ts';

/** Keeps track of what a message that has arrived opened or ended. */
export async function noteIncident(sql: Sql, channel: Channel, event: AlertEvent): Promise<void> {
  const incident = ADAPTERS[channel.type].keepsIncidents && incidentOf(event);
  if (!incident) return;
  await (incident.ends ? closeIncident(sql, channel.id, incident.key) : openIncident(sql, channel.id, incident));
}

/** Ends the incidents of what a channel no longer watches, such as a deleted workspace. Call it in a transaction. */
export async function withdrawIncidents(sql: Sql, channelName: string, now: Date): Promise<void> {
  const channel = await lockChannel(sql, channelName);
  if (!channel) return;
  const events = (await takeStrandedIncidents(sql, channel.id)).map(
    (incident): WithdrawalEvent => ({ type: 'incident.withdrawn', timestamp: now.toISOString(), ...incident }),
  );
  await insertDeliveries(
    sql,
    events.map((event) => ({ channelId: channel.id, event, undo: [] })),
  );
}

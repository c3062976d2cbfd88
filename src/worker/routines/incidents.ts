import { withdrawIncidents } from '../../alerts/incidents.ts';
import type { Context } from '../../scans/context.ts';
import { channelsWithStrandedIncidents } from '../../store/channels/incidents.ts';
import { transaction } from '../../store/database.ts';

export const name = 'Closing incidents that no channel watches';
export const everyMs = 5000;

export async function run({ db }: Context): Promise<void> {
  for (const channel of await channelsWithStrandedIncidents(db))
    await transaction(db, (sql) => withdrawIncidents(sql, channel, new Date()));
}

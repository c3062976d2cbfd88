import type { Incident } from '../../store/channels/incidents.ts';
import { type AlertEvent, END_EVENTS } from '../event.ts';

/** What an event opens or ends. A finding keeps one key from first to last, and so do a workspace's scans. */
export function incidentOf(event: AlertEvent): (Incident & { ends: boolean }) | undefined {
  if (event.type === 'incident.withdrawn') return { ...event, ends: true };
  if (!('workspace' in event)) return undefined;
  const { workspace } = event;
  const finding_id = ('findings' in event && event.findings[0]?.id) || null;
  const key = `driftsieve/${finding_id ? `finding/${finding_id}` : `scans/${workspace}`}`;
  return { key, workspace, finding_id, ends: END_EVENTS.includes(event.type) };
}

import { oneLine } from '../message/blocks.ts';
import { compose } from '../message/compose.ts';
import { headline, plainText } from '../message/text.ts';
import { incidentOf } from '../rules/incident.ts';
import type { Answer } from '../rules/retry.ts';
import type { Adapter, Sending } from './adapter.ts';
import { postJson } from './post.ts';

const MAX_SUMMARY = 1024;
const MAX_FIELD = 255;
const BAD_REQUEST = 400;
const SEVERITIES = { high: 'critical', medium: 'error', low: 'warning' } as const;

export const pagerduty: Adapter = {
  // An integration key takes about 120 events a minute.
  paceMs: 500,
  keepsIncidents: true,
  async send(sending) {
    let answer: Answer = { statusCode: null, error: null };
    for (const event of toEvents(sending)) {
      answer = await postJson(sending, {
        body: JSON.stringify({ routing_key: sending.secret, ...event }),
        refusal: (said, status) => ({
          word: /invalid routing key/i.exec(said)?.[0],
          never: status === BAD_REQUEST ? 'this_message' : undefined,
        }),
      });
      if (answer.error) break;
    }
    return answer;
  },
};

/** Those of the Events API v2. */
export function toEvents({ id, event, links }: Pick<Sending, 'id' | 'event' | 'links'>): object[] {
  const incident = incidentOf(event);
  const dedup_key = incident?.key ?? `driftsieve/test/${id}`;
  const resolve = { event_action: 'resolve', dedup_key };
  if (incident?.ends) return [resolve];

  const finding = 'findings' in event ? event.findings[0] : undefined;
  const workspace = incident?.workspace;
  const message = compose(event, links);
  const url = finding ? links.finding(finding.id) : workspace ? links.workspace(workspace) : links.home;
  const payload = {
    summary: oneLine(headline(message), MAX_SUMMARY),
    source: workspace ?? 'driftsieve',
    severity: finding ? SEVERITIES[finding.severity] : workspace ? 'error' : 'info',
    timestamp: event.timestamp,
    component: finding && oneLine(finding.address, MAX_FIELD),
    group: workspace,
    class: finding?.cause ?? event.type,
    custom_details: {
      details: plainText(message),
      ...('labels' in event && { labels: event.labels, commit: event.commit }),
    },
  };
  const trigger = { event_action: 'trigger', dedup_key, payload, client: 'driftsieve', client_url: url ?? undefined };
  return event.type === 'test' ? [trigger, resolve] : [trigger];
}

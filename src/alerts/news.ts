import { isDeepStrictEqual } from 'node:util';
import { SEVERITIES, type Severity } from '../analysis/finding.ts';
import type { Candidate, Told, ToldRow, Topic } from '../store/alerts/findings.ts';
import type { Channel, ChannelEvent } from '../store/channels/channels.ts';
import type { Undo } from '../store/channels/deliveries.ts';
import type { FindingEvent } from './event.ts';
import type { Rule } from './rules/decision.ts';
import { decideDrift } from './rules/drift.ts';
import { decideHigh } from './rules/high.ts';
import { decideUndecided } from './rules/undecided.ts';
import { ADAPTERS } from './send.ts';

const TOPICS: [Topic, ChannelEvent, Rule][] = [
  ['drift', 'drift.detected', decideDrift],
  ['high', 'finding.high', decideHigh],
  ['undecided', 'finding.undecided', decideUndecided],
];

export type Listener = Pick<Channel, 'id' | 'type' | 'events' | 'min_severity' | 'remind_ms'>;

export interface Item {
  type: FindingEvent['type'];
  finding: Candidate;
  reason: string;
  occurrences: number;
  undo: Undo;
}

export interface News {
  /** In the order of the findings given. */
  items: Item[];
  /** Ids of the findings from first sight that are kept for one message about the whole fleet. */
  gathered: string[];
  /** What to remember, where that has changed. */
  told: ToldRow[];
  /** When the clock alone could next bring news, in milliseconds. Infinite for never. */
  againAt: number;
}

export function wants({ events }: Pick<Channel, 'events'>, event: ChannelEvent): boolean {
  return events === null || events.includes(event);
}

export function severitiesOf({ min_severity }: Pick<Channel, 'min_severity'>): Severity[] {
  return SEVERITIES.slice(0, SEVERITIES.indexOf(min_severity) + 1);
}

/**
 * What a channel should hear now about these findings, given what it has heard. With `inCompany`, what a workspace's
 * first scan found is gathered too.
 */
export function newsFor(
  channel: Listener,
  findings: Candidate[],
  heard: ToldRow[],
  now: Date,
  inCompany: boolean = false,
): News {
  const own = heard.filter((row) => row.channel_id === channel.id);
  const known = new Map<string, Told>(own.map((row) => [`${row.topic} ${row.finding_id}`, row]));
  const topics = TOPICS.filter(([, event]) => wants(channel, event));
  const severities = severitiesOf(channel);
  const news: News = { items: [], gathered: [], told: [], againAt: Infinity };
  const everyEnd = ADAPTERS[channel.type].keepsIncidents ?? false;
  const everHeard = new Set(own.map((row) => row.finding_id));

  for (const finding of findings.filter(({ held }) => !held)) {
    for (const [topic, , decide] of topics) {
      const before = known.get(`${topic} ${finding.id}`);
      const matter = { finding, wanted: severities.includes(finding.severity), remindMs: channel.remind_ms, everyEnd };
      const { reason, send, told, againAt } = decide({ ...matter, told: before }, now);
      // A new analysis of the same values is no news, and drift that it explains ends without a word.
      // Incidents still open and end with their findings.
      const isDue = send === 'drift.reminder' || (everyEnd && (send === 'drift.resolved' || before?.phase !== 'open'));
      const quiet = finding.reassessed && finding.open && !finding.corrected && !isDue;
      const atFirstSight = finding.unplanned && (quiet || (inCompany && finding.from_first_scan));
      if (atFirstSight && !everHeard.has(finding.id) && (send === 'drift.detected' || send === 'finding.high')) {
        news.gathered.push(finding.id);
        continue;
      }
      if (quiet && send && send !== 'drift.resolved') continue;
      // A message starts the clock for what follows it, such as a reminder.
      const next = send ? decide({ ...matter, told }, now).againAt : againAt;
      news.againAt = Math.min(news.againAt, next?.getTime() ?? Infinity);
      if (told && !isDeepStrictEqual(told, before)) {
        const { id: finding_id, workspace_id } = finding;
        news.told.push({ ...told, topic, finding_id, workspace_id, channel_id: channel.id });
      }
      const last = news.items.at(-1);
      const repeats = last?.finding === finding && last.type === send;
      if (send && !quiet && !repeats && (send !== 'drift.resolved' || wants(channel, send))) {
        const undo = { subject: finding.id, topic, before: before ?? null };
        news.items.push({ type: send, finding, reason, occurrences: told?.occurrences ?? 1, undo });
      }
    }
  }
  return news;
}

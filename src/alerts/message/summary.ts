import { SEVERITIES, type Severity } from '../../analysis/finding.ts';
import { groupBy, type Some, sizeOf } from '../../analysis/group-by.ts';
import { counted } from '../../analysis/words/counts.ts';
import { END_EVENTS, FINDING_EVENTS, type SummaryEvent, type WorkspaceEvent } from '../event.ts';
import type { Links } from '../links.ts';
import type { AlertedError } from '../scan-error.ts';
import { heading, link, type Message, message, more, note, oneLine, type Part, plain } from './blocks.ts';
import { listEndings } from './endings.ts';
import { HEADINGS as FINDING_HEADINGS } from './findings.ts';
import { groupsOf, place } from './groups.ts';
import { HEADINGS as HEALTH_HEADINGS } from './health.ts';

const MAX_LINES = 5;
const MAX_NAMES = 5;
const MAX_NAMES_IN_LINE = 2;
const ORDER: WorkspaceEvent['type'][] = ['scan.failing', 'scan.overdue', ...FINDING_EVENTS, 'scan.recovered'];

export function composeSummary(summary: SummaryEvent, links: Links): Message {
  const standing = withoutOutdated(summary.events);
  const groups = groupBy(standing, ({ type }) => type)
    .sort(([a], [b]) => ORDER.indexOf(a.type) - ORDER.indexOf(b.type))
    .map((events) => ({
      events,
      title: `${headingOf(events[0])} in ${counted(names(events).length, 'workspace')}`,
    }));
  const [only] = groups.length === 1 ? groups : [];
  const title = only?.title ?? `Alerts from ${counted(summary.workspaces, 'workspace')}`;
  const gist = only ? listNames(only.events) : groups.map((group) => group.title).join('. ');
  const endings = standing.flatMap((event) => (event.type === 'drift.resolved' ? [event] : []));
  const how = endings.length > 0 && `Resolved: ${listEndings(endings)}`;
  return message(title, [gist, how].filter(Boolean).join('. '), [
    ...groups.flatMap(({ title, events }) => [...(only ? [] : [heading(title)]), plain(...describe(events))]),
    ...note(`${counted(summary.events.length, 'alert')} in one message`, how, link(links.home, 'Open driftsieve')),
  ]);
}

/** Events are shown by type and not in order, so an all-clear that a later event took back is left out. */
function withoutOutdated(events: WorkspaceEvent[]): WorkspaceEvent[] {
  const subjectOf = (event: WorkspaceEvent): string =>
    `${event.workspace} ${'findings' in event ? event.findings[0]?.id : 'scans'}`;
  const latest = new Map(events.map((event) => [subjectOf(event), event]));
  const isAllClear = ({ type }: WorkspaceEvent): boolean => END_EVENTS.includes(type);
  return events.filter((event) => !isAllClear(event) || latest.get(subjectOf(event)) === event);
}

function describe(events: Some<WorkspaceEvent>): Part[] {
  const lines = 'findings' in events[0] ? byChange(events) : byError(events);
  return [...lines.slice(0, MAX_LINES).map((line) => oneLine(line, 190)), more(lines.length, MAX_LINES)];
}

/** Workspaces whose worst news is the same change share a line. */
function byChange(events: WorkspaceEvent[]): string[] {
  const news = events.flatMap((event) => ('findings' in event ? [{ event, worst: groupsOf(event)[0] }] : []));
  const latest = new Map(news.map((one) => [`${one.event.workspace} ${one.worst?.first.id}`, one]));
  return groupBy([...latest.values()], ({ event, worst }) =>
    worst ? `${worst.id} ${worst.first.verdict} ${worst.first.resolution}` : event.workspace,
  )
    .map((alike) => ({
      events: alike.map(({ event }) => event),
      first: alike[0].worst?.first,
      size: sizeOf(alike.flatMap(({ worst }) => worst ?? [])),
      total: alike.reduce((sum, { event }) => sum + event.total, 0),
    }))
    .sort((a, b) => rank(a.first?.severity) - rank(b.first?.severity) || b.total - a.total)
    .map(({ events, first, size, total }) => {
      const what = first
        ? place({ first, size }) + (total > size ? ` and ${total - size} more` : '')
        : counted(total, 'finding');
      const marks = [first?.severity === 'high' && 'high', events[0]?.type === 'drift.resolved' && listEndings(events)];
      const marked = marks.filter(Boolean).join('; ');
      return `• ${listNames(events, MAX_NAMES_IN_LINE)}${marked && ` (${marked})`}: ${what}`;
    });
}

/** One expired credential reads as one cause, with the workspaces that it stopped. */
function byError(events: WorkspaceEvent[]): string[] {
  const errorOf = (event: WorkspaceEvent): AlertedError | null => ('error' in event ? event.error : null);
  return groupBy(events, (event) => errorOf(event)?.kind)
    .sort((a, b) => b.length - a.length)
    .flatMap((alike) => {
      const error = errorOf(alike[0]);
      return error ? [`• ${error.kind}: ${listNames(alike)}`, `For example: ${error.message}`] : [listNames(alike)];
    });
}

function headingOf(event: WorkspaceEvent): string {
  return 'findings' in event ? FINDING_HEADINGS[event.type][0] : HEALTH_HEADINGS[event.type];
}

function rank(severity: Severity = 'low'): number {
  return SEVERITIES.indexOf(severity);
}

function names(events: WorkspaceEvent[]): string[] {
  return [...new Set(events.map(({ workspace }) => workspace))];
}

function listNames(events: WorkspaceEvent[], most: number = MAX_NAMES): string {
  const all = names(events);
  return all.slice(0, most).join(', ') + (all.length > most ? ` and ${all.length - most} more` : '');
}

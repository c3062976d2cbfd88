import type { AlertEvent } from '../event.ts';
import type { Links } from '../links.ts';
import { link, type Message, message, note, plain } from './blocks.ts';
import { composeDigest } from './digest.ts';
import { composeFindings, composeOpen } from './findings.ts';
import { composeHealth } from './health.ts';
import { composeSummary } from './summary.ts';

export function compose(event: AlertEvent, links: Links): Message {
  switch (event.type) {
    case 'test': {
      const text = `Alerts for the channel "${event.channel}" will arrive here.`;
      return message('Test from driftsieve', text, [plain(text), ...note(link(links.home, 'Open driftsieve'))]);
    }
    case 'incident.withdrawn': {
      const text = 'This channel no longer watches what the incident was about.';
      return message(`Incident withdrawn in ${event.workspace}`, text, [plain(text)]);
    }
    case 'digest':
      return composeDigest(event, links);
    case 'summary':
      return composeSummary(event, links);
    case 'findings.open':
      return composeOpen(event, links);
    default:
      return 'findings' in event ? composeFindings(event, links) : composeHealth(event, links);
  }
}

import type { AlertEvent } from '../event.ts';
import type { Links } from '../links.ts';
import { link, message, note, plain, type SlackMessage } from './blocks.ts';
import { renderDigest } from './digest.ts';
import { renderFindings, renderOpen } from './findings.ts';
import { renderHealth } from './health.ts';
import { renderSummary } from './summary.ts';

export function renderSlack(event: AlertEvent, links: Links): SlackMessage {
  switch (event.type) {
    case 'test': {
      const text = `Alerts for the channel "${event.channel}" will arrive here.`;
      return message('Test from driftsieve', text, [plain(text), ...note(link(links.home, 'Open driftsieve'))]);
    }
    case 'digest':
      return renderDigest(event, links);
    case 'summary':
      return renderSummary(event, links);
    case 'findings.open':
      return renderOpen(event, links);
    default:
      return 'findings' in event ? renderFindings(event, links) : renderHealth(event, links);
  }
}

import type { Undo } from '../../store/channels/deliveries.ts';
import type { Unsent } from '../../store/channels/losses.ts';
import { END_EVENTS } from '../event.ts';

/** Messages that can say that something is over. */
const ENDINGS = [...END_EVENTS, 'summary'];

export interface Loss {
  /** The messages that will never be sent. */
  ids: string[];
  /** What the channel really knows of the things that they alone were about. */
  undo: Undo[];
  /** Messages that will now bring the first word of something, each with its new `undo`. */
  heirs: Unsent[];
}

/** What follows from giving up some of a channel's waiting messages: no end is told whose start was lost. */
export function decideLoss(waiting: Unsent[], isGivenUp: (message: Unsent) => boolean): Loss {
  const unheard = new Map<string, Undo>();
  const keyOf = ({ topic, subject }: Undo): string => `${topic} ${subject}`;
  const ids: string[] = [];
  const heirs: Unsent[] = [];
  for (const message of waiting) {
    const follows = message.undo.some((entry) => unheard.has(keyOf(entry)));
    if (isGivenUp(message) || (follows && ENDINGS.includes(message.type))) {
      ids.push(message.id);
      for (const entry of message.undo) if (!unheard.has(keyOf(entry))) unheard.set(keyOf(entry), entry);
    } else if (follows) {
      heirs.push({ ...message, undo: message.undo.map((entry) => unheard.get(keyOf(entry)) ?? entry) });
      for (const entry of message.undo) unheard.delete(keyOf(entry));
    }
  }
  return { ids, undo: [...unheard.values()], heirs };
}

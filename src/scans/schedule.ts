import { Cron } from 'croner';
import { parseDuration } from './duration.ts';

/** Why the text is no schedule, or null if it is one. */
export function scheduleProblem(schedule: string): string | null {
  const expected = 'must be an interval such as "15m", a cron line such as "0 6 * * *", or null';
  const interval = parseDuration(schedule);
  if (interval !== null) return interval > 0 ? null : 'must be an interval of at least 1s';
  // Croner would take a date and time as a schedule that runs once.
  if (schedule.includes(':')) return expected;
  try {
    return nextCronTime(schedule, new Date()) ? null : 'is a cron line that never falls due';
  } catch {
    return expected;
  }
}

/** An interval starts at once. A cron line waits for its time. */
export function firstScanTime(schedule: string, now: Date): Date | null {
  return parseDuration(schedule) === null ? nextCronTime(schedule, now) : now;
}

/** The first time after `now` that keeps the beat, so that scans missed in downtime do not pile up. */
export function nextScanTime(schedule: string, due: Date, now: Date): Date | null {
  const interval = parseDuration(schedule);
  if (interval === null) return nextCronTime(schedule, now);
  return new Date(now.getTime() + interval - ((now.getTime() - due.getTime()) % interval));
}

function nextCronTime(line: string, after: Date): Date | null {
  return new Cron(line, { utcOffset: 0, mode: '5-or-6-parts', sloppyRanges: true }).nextRun(after);
}

import type { Verdict } from '../verdict/finding.ts';
import { allRows, type Sql } from './database.ts';

/** SQL conditions on `findings f`. None is ever null, and each follows the clock with no write. */
export const STATE_SQL = {
  muted: '(f.muted_until is not null and f.muted_until > now())',
  snoozed: '(f.snoozed_until is not null and f.snoozed_until > now())',
  acknowledged: '(f.acknowledgement is not null)',
} as const;
export type State = keyof typeof STATE_SQL;
export const STATES = Object.keys(STATE_SQL) as State[];

/** Whether a person asked not to be alerted on `findings f`. */
export const SILENCED: string = `(${Object.values(STATE_SQL).join(' or ')})`;

/** When the mutes and the snooze of `findings f` have all run out. It may be past, null or 'infinity'. */
export const SILENCE_ENDS: string = 'greatest(f.muted_until, f.snoozed_until)';

export interface Standing {
  /** As corrected, if it was. */
  verdict: Verdict;
  silenced: boolean;
}

export async function standingsOf(sql: Sql, ids: string[]): Promise<Map<string, Standing>> {
  if (ids.length === 0) return new Map();
  const rows = await allRows<Standing & { id: string }>(
    sql,
    `select f.id, f.verdict, ${SILENCED} as silenced from findings f where f.id = any($1)`,
    [ids],
  );
  return new Map(rows.map(({ id, ...standing }) => [id, standing]));
}

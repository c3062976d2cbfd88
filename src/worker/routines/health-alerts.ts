import { alertOnProblems } from '../../alerts/health.ts';
import type { Context } from '../../scans/context.ts';
import { transaction } from '../../store/database.ts';

export const name = 'Looking for overdue workspaces';
export const everyMs = 5000;

export async function run({ db }: Context): Promise<void> {
  await transaction(db, (sql) => alertOnProblems(sql, null, new Date()));
}

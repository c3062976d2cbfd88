import type { Context } from '../scans/context.ts';
import { requestScan } from '../scans/request-scan.ts';
import { findFinding, type StoredFinding } from '../store/finding-queries.ts';
import { cancelScan } from '../store/scan-queue.ts';
import { findScan, type Scan } from '../store/scans.ts';
import { findWorkspace, type Workspace } from '../store/workspaces.ts';
import { notFound, Problem } from './problem.ts';
import { BY_NUMBER } from './schemas/common.ts';

export function noWorkspace(name: string): never {
  return notFound(`workspace named "${name}"`);
}

export async function workspaceNamed({ db }: Context, name: string): Promise<Workspace> {
  return (await findWorkspace(db, name)) ?? noWorkspace(name);
}

export async function findingWithId({ db }: Context, id: string): Promise<StoredFinding> {
  return (await findFinding(db, id)) ?? notFound(`finding ${id}`);
}

export async function scanWithId({ db }: Context, id: string): Promise<Scan & { log: string | null }> {
  return (BY_NUMBER.test(id) && (await findScan(db, id))) || notFound(`scan ${id}`);
}

export async function scanNow(context: Context, name: string): Promise<Scan> {
  const { id, source } = await workspaceNamed(context, name);
  if (source.type === 'push') {
    throw new Problem(409, `"${name}" has no source to scan. Push a plan to /v1/workspaces/${name}/plans.`);
  }
  return (await requestScan(context, id)) ?? noWorkspace(name);
}

export async function cancelScanWithId(context: Context, id: string): Promise<Scan> {
  await cancelScan(context.db, (await scanWithId(context, id)).id);
  const scan = await scanWithId(context, id);
  if (scan.status !== 'cancelled') throw new Problem(409, `Scan ${id} has already ${scan.status}.`);
  return scan;
}

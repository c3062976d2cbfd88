import type { Context } from '../scans/context.ts';
import { findWorkspace, type Workspace } from '../store/workspaces.ts';
import { notFound } from './problem.ts';

export function noWorkspace(name: string): never {
  return notFound(`workspace named "${name}"`);
}

export async function workspaceNamed({ db }: Context, name: string): Promise<Workspace> {
  return (await findWorkspace(db, name)) ?? noWorkspace(name);
}

import { randomBytes } from 'node:crypto';
import { transaction } from '../../store/database.ts';
import {
  type Discovery,
  type DiscoveryRequest,
  insertDiscovery,
  lockDiscovery,
  requeueDiscovery,
  type StoredRequest,
} from '../../store/discoveries.ts';
import type { Vault } from '../../store/vault.ts';
import type { WorkspaceSecrets } from '../../store/workspaces.ts';
import type { Context } from '../context.ts';
import { sealSecrets, splitSecrets } from '../workspace-secrets.ts';
import type { WorkspaceChanges } from '../workspace-settings.ts';

type FullRequest = Omit<DiscoveryRequest, 'settings' | 'secret_names'> & { settings: Omit<WorkspaceChanges, 'source'> };
export type DiscoveryChanges = Partial<FullRequest>;

/** Queues a discovery for a worker, which has the tools and credentials. Returns nothing if the name is taken. */
export function requestDiscovery(
  { db, vault }: Context,
  name: string | undefined,
  given: DiscoveryChanges & Pick<FullRequest, 'source'>,
): Promise<Discovery | undefined> {
  const stored = toStored(vault, {
    mode: 'preview',
    include: [],
    exclude: [],
    atlantis: null,
    prefix: '',
    follow_interval: '15m',
    settings: {},
    ...given,
  });
  return insertDiscovery(db, name ?? `discovery-${randomBytes(4).toString('hex')}`, stored);
}

/** Replaces each given field, and each given setting, whole, and runs it again. Returns nothing if there is none. */
export function changeDiscovery(
  { db, vault }: Context,
  name: string,
  changes: DiscoveryChanges,
): Promise<Discovery | undefined> {
  return transaction(db, async (sql) => {
    const before = await lockDiscovery(sql, name);
    if (!before) return undefined;
    const settings = { ...sharedSettings(vault, before), ...changes.settings };
    return requeueDiscovery(sql, before.id, toStored(vault, { ...before.request, ...changes, settings }));
  });
}

/** What each of its workspaces is given, write-only settings included. */
export function sharedSettings(vault: Vault, { request, sealed_secrets }: StoredRequest): FullRequest['settings'] {
  return { ...request.settings, ...vault.open<WorkspaceSecrets>(sealed_secrets) };
}

function toStored(vault: Vault, given: FullRequest): StoredRequest {
  const [secrets, settings] = splitSecrets(given.settings);
  const { sealed_secrets, secret_names } = sealSecrets(vault, secrets);
  return { request: { ...given, settings, secret_names }, sealed_secrets };
}

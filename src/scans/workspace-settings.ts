import { transaction } from '../store/database.ts';
import { cancelQueuedScans } from '../store/scan-queue.ts';
import { TRIGGERS } from '../store/scans.ts';
import type { Vault } from '../store/vault.ts';
import {
  insertWorkspace,
  lockWorkspace,
  type StoredSettings,
  updateWorkspace,
  type Workspace,
  type WorkspaceSecrets,
  type WorkspaceSettings,
} from '../store/workspaces.ts';
import type { Context } from './context.ts';
import { firstScanTime } from './schedule.ts';

export type WorkspaceChanges = Partial<WorkspaceSettings & WorkspaceSecrets>;

/** Returns nothing if the name is taken. */
export function registerWorkspace(
  { db, vault }: Context,
  name: string,
  given: WorkspaceChanges & Pick<WorkspaceSettings, 'source'>,
): Promise<Workspace | undefined> {
  const pushed = given.source.type === 'push';
  const settings = toStored(vault, {
    tool: 'terraform',
    tool_version: null,
    schedule: pushed ? null : '1h',
    paused: false,
    confirm_scans: pushed ? 1 : 2,
    timeout_seconds: 1800,
    labels: {},
    terraform_workspace: null,
    credential_profile: null,
    var_files: [],
    backend_config_files: [],
    env: {},
    variables: {},
    backend_config: {},
    git_credentials: {},
    ...given,
  });
  return insertWorkspace(db, name, settings);
}

/** Replaces each given field whole. Returns nothing if the workspace is gone. */
export function changeWorkspace(
  { db, vault }: Context,
  id: string,
  changes: WorkspaceChanges,
): Promise<Workspace | undefined> {
  return transaction(db, async (sql) => {
    const before = await lockWorkspace(sql, id);
    if (!before) return undefined;
    const after = toStored(vault, { ...before, ...vault.open<WorkspaceSecrets>(before.sealed_secrets), ...changes });
    const keepsItsBeat = before.next_scan_at && after.next_scan_at && before.schedule === after.schedule;
    if (keepsItsBeat) after.next_scan_at = before.next_scan_at;

    if (after.source.type === 'push') await cancelQueuedScans(sql, id, TRIGGERS);
    else if (after.paused) await cancelQueuedScans(sql, id, ['apply', 'schedule', 'confirm']);
    return updateWorkspace(sql, id, after);
  });
}

/** Whether the service may start a scan that nobody asked for. */
export function scansItself(workspace: WorkspaceSettings): boolean {
  return workspace.source.type !== 'push' && !workspace.paused;
}

function toStored(vault: Vault, given: WorkspaceSettings & WorkspaceSecrets): StoredSettings {
  const { env, variables, backend_config, git_credentials, ...settings } = given;
  return {
    ...settings,
    sealed_secrets: vault.seal({ env, variables, backend_config, git_credentials }),
    secret_names: {
      env: Object.keys(env),
      variables: Object.keys(variables),
      backend_config: Object.keys(backend_config),
      git_credentials: Object.keys(git_credentials),
    },
    next_scan_at: settings.schedule && scansItself(settings) ? firstScanTime(settings.schedule, new Date()) : null,
  };
}

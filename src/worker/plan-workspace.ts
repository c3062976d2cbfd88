import { createHash } from 'node:crypto';
import { ANALYZER_VERSION } from '../diff/observation.ts';
import type { ReadPlan } from '../scans/commit.ts';
import type { Context } from '../scans/context.ts';
import { storable } from '../scans/fail.ts';
import { loadDigests, loadObservation, type Observed } from '../store/observations.ts';
import type { Lease } from '../store/scan-leases.ts';
import { countedScans } from '../store/scans.ts';
import type { Workspace, WorkspaceSecrets } from '../store/workspaces.ts';
import type { CredentialProfile, PlanRequest, Source } from '../terraform/request.ts';
import { runPlan } from '../terraform/run-plan.ts';
import { ScanFailure } from '../terraform/scan-failure.ts';
import { HISTORY_SCANS } from '../verdict/scan-facts.ts';
import type { WorkerOptions } from './options.ts';

/** Runs the workspace's tool and reads the plan, unless its fingerprint leads to a stored observation. */
export async function planWorkspace(
  context: Context,
  options: WorkerOptions,
  workspace: Workspace,
  lease: Lease,
  signal: AbortSignal,
): Promise<ReadPlan> {
  let known: Observed | undefined;
  const result = await runPlan({
    ...toRequest(workspace, context.vault.open(workspace.sealed_secrets)),
    dataDir: options.dataDir,
    credentialProfile: findProfile(options, workspace),
    signal,
    async isKnown(fingerprint) {
      known = await findObserved(context, workspace, qualify(context, workspace, fingerprint));
      return known !== undefined;
    },
  });

  const { planJson: bytes, secrets, checkoutPath: checkout } = result;
  const observed = bytes ? await context.reader.read({ bytes, secrets, checkout }) : known;
  if (!observed) throw new Error('The plan was neither shown nor known.');
  return {
    observed,
    lease,
    // The database's clock, unlike the plan's, is the same for every worker and for reported applies.
    plannedAt: lease.started_at,
    toolVersion: result.toolVersion,
    commit: result.commit,
    providerVersions: result.providerVersions,
    fingerprint: result.fingerprint && qualify(context, workspace, result.fingerprint),
    log: storable(result.log),
  };
}

function toRequest(workspace: Workspace, secrets: WorkspaceSecrets): Omit<PlanRequest, 'dataDir' | 'isKnown'> {
  return {
    workspaceId: workspace.id,
    source: toSource(workspace, secrets),
    tool: workspace.tool,
    toolVersion: workspace.tool_version ?? undefined,
    timeoutMs: workspace.timeout_seconds * 1000,
    terraformWorkspace: workspace.terraform_workspace ?? undefined,
    varFiles: workspace.var_files,
    backendConfigFiles: workspace.backend_config_files,
    env: secrets.env,
    variables: secrets.variables,
    backendConfig: secrets.backend_config,
  };
}

function toSource({ source }: Workspace, secrets: WorkspaceSecrets): Source {
  if (source.type === 'push') throw new ScanFailure('configuration', 'This workspace now takes pushed plans only.');
  if (source.type === 'path') return source;
  const { token, username, ssh_key: sshKey, known_hosts: knownHosts } = secrets.git_credentials;
  return { ...source, credentials: { token, username, sshKey, knownHosts } };
}

function findProfile(options: WorkerOptions, { credential_profile: name }: Workspace): CredentialProfile | undefined {
  if (name === null) return undefined;
  const profile = options.credentialProfiles.get(name);
  if (profile) return profile;
  throw new ScanFailure('configuration', `The worker's DRIFTSIEVE_CREDENTIAL_PROFILES has no profile named "${name}".`);
}

/** One plan gives another observation under another analyzer, other knowledge, or other secrets to scrub. */
function qualify({ reader }: Context, workspace: Workspace, fingerprint: string): string {
  return createHash('sha256')
    .update(JSON.stringify([fingerprint, ANALYZER_VERSION, reader.knowledgeHash]))
    .update(workspace.sealed_secrets)
    .digest('base64url');
}

async function findObserved({ db }: Context, { id }: Workspace, fingerprint: string): Promise<Observed | undefined> {
  const recent = await countedScans(db, id, HISTORY_SCANS);
  const hash = recent.find((scan) => scan.fingerprint === fingerprint)?.observation_hash;
  if (!hash) return undefined;
  return { hash, observation: await loadObservation(db, id, hash), digests: await loadDigests(db, id, hash) };
}

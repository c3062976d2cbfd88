import type { CredentialProfile } from '../terraform/request.ts';

export interface WorkerOptions {
  dataDir: string;
  /** How many scans run at once. */
  concurrency: number;
  /** How long a silent worker keeps its scans. */
  leaseMs: number;
  /** For cached providers, repositories and modules. */
  diskBytes: number;
  credentialProfiles: Map<string, CredentialProfile>;
}

export interface WorkerOptions {
  dataDir: string;
  /** How many scans run at once. */
  concurrency: number;
  /** How long a silent worker keeps its scans. */
  leaseMs: number;
}

export type FailureKind =
  'credentials' | 'configuration' | 'rate_limit' | 'timeout' | 'git' | 'backend' | 'cancelled' | 'other';

/** Why no plan was made. By the time it leaves this part, its message and log are redacted. */
export class ScanFailure extends Error {
  override readonly name = 'ScanFailure';
  readonly kind: FailureKind;
  /** Whether trying again with nothing changed can help. */
  readonly retryable: boolean;
  readonly diskFull: boolean;
  readonly log: string;

  constructor(
    kind: FailureKind,
    message: string,
    details: { retryable?: boolean; diskFull?: boolean; log?: string } = {},
  ) {
    super(message);
    this.kind = kind;
    this.retryable = details.retryable ?? false;
    this.diskFull = details.diskFull ?? false;
    this.log = details.log ?? '';
  }
}

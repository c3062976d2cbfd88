import { createHmac, randomBytes } from 'node:crypto';

const PREFIX = 'whsec_';

export function newSigningSecret(): string {
  return PREFIX + randomBytes(32).toString('base64');
}

function keyOf(secret: string): Buffer {
  return Buffer.from(secret.slice(PREFIX.length), 'base64');
}

export function signingSecretProblem(secret: string): string | null {
  const key = keyOf(secret);
  const valid = secret === PREFIX + key.toString('base64') && key.length >= 24 && key.length <= 64;
  return valid ? null : `must be "${PREFIX}" followed by 24 to 64 random bytes in base64`;
}

/** The headers of the Standard Webhooks scheme. */
export function signedHeaders(secret: string, id: string, body: string, now: Date): Record<string, string> {
  const timestamp = String(Math.floor(now.getTime() / 1000));
  const signature = createHmac('sha256', keyOf(secret)).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}

import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import type { MovingModules } from './remote-modules.ts';

/** What one `init` left, beyond the downloads in `.terraform`. */
export interface InitRecord {
  at: number;
  providerVersions: Record<string, string>;
  /** The providers that no lock file pins, and what local mirrors had of them. */
  unlocked: string[];
  mirrored: string;
  modules: MovingModules;
  /** The files of `.terraform` that can hold credentials, by name. */
  files: Record<string, string>;
}

const CIPHER = 'aes-256-gcm';

/**
 * The key is the digest of everything `init` depended on, credentials included. So the record tells nothing to someone
 * who lacks those, and it opens exactly when `init` can be skipped.
 */
export async function writeRecord(file: string, key: Buffer, record: InitRecord): Promise<void> {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key, nonce);
  const sealed = Buffer.concat([cipher.update(JSON.stringify(record)), cipher.final()]);
  await writeFile(file, Buffer.concat([nonce, cipher.getAuthTag(), sealed]), { mode: 0o600 });
}

export async function readRecord(file: string, key: Buffer): Promise<InitRecord | null> {
  try {
    const bytes = await readFile(file);
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, 12)).setAuthTag(bytes.subarray(12, 28));
    return JSON.parse(Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString());
  } catch {
    return null;
  }
}

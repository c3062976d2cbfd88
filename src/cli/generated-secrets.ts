import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';

/** Reads a secret from its file, which is made on first use. Only one process at a time may call this. */
export async function keptSecret(file: string): Promise<string> {
  if (!existsSync(file)) {
    // A crash must not leave half a key behind.
    await writeFile(`${file}.new`, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flush: true });
    await rename(`${file}.new`, file);
  }
  const secret = (await readFile(file, 'utf8')).trim();
  if (!secret) throw new Error(`${file} is empty. Restore it from a backup.`);
  return secret;
}

import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { blocksOf, literalsIn, outline, stringOf } from '../config/hcl.ts';
import { textOf } from '../folders.ts';

export const LOCK_FILE = '.terraform.lock.hcl';

export interface LockedProvider {
  address: string;
  version: string;
  hashes: string[];
}

export async function readLockFile(dir: string): Promise<LockedProvider[]> {
  return blocksOf(outline((await textOf(join(dir, LOCK_FILE))) ?? ''), 'provider').map((block) => ({
    address: block.labels[0] ?? '',
    version: stringOf(block, 'version') ?? '',
    hashes: literalsIn(block.attributes.get('hashes') ?? ''),
  }));
}

export function versionsOf(providers: LockedProvider[]): Record<string, string> {
  return Object.fromEntries(providers.map(({ address, version }) => [address, version]));
}

/**
 * Gives the private copy a lock file without checksums. `init` has checked them; left in, they make every later command
 * read each provider again, which takes most of a second for a large one.
 */
export async function writeVersionLock(dir: string, versions: Record<string, string>): Promise<void> {
  const blocks = Object.entries(versions).map(
    ([address, version]) => `provider "${address}" {\n  version = "${version}"\n}\n`,
  );
  await rm(join(dir, LOCK_FILE), { force: true });
  await writeFile(join(dir, LOCK_FILE), blocks.join(''));
}

import { constants, type Stats } from 'node:fs';
import { copyFile, lstat, mkdir, readdir, realpath, symlink } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { ancestorsOf, unlessMissing } from '../folders.ts';
import type { Run } from '../run.ts';
import { ScanFailure } from '../scan-failure.ts';

export const NOT_SOURCE = new Set(['.git', '.terraform', '.terragrunt-cache']);
const MAX_FILES = 200_000;
const MAX_BYTES = 2 * 1024 ** 3;

interface Listing {
  folders: Set<string>;
  files: Set<string>;
  /** From each link to its real target. */
  links: Map<string, string>;
}

/**
 * Copies each path to the same absolute path under `mirror`, so `../` and folder names mean what they did.
 * Links are pointed at copies of their targets: nothing written in the mirror can reach the original.
 */
export async function copyInto(run: Run, mirror: string, paths: string[]): Promise<void> {
  const { folders, files, links } = await list(run, paths);
  const parents = [...files, ...links.keys()].map((path) => dirname(path));
  for (const folder of new Set([...folders, ...parents])) await mkdir(join(mirror, folder), { recursive: true });
  for (const [link, target] of links) await symlink(relative(dirname(link), target) || '.', join(mirror, link));
  for (const file of files) {
    run.signal.throwIfAborted();
    await readable(copyFile(file, join(mirror, file), constants.COPYFILE_FICLONE), file);
  }
}

async function list(run: Run, paths: string[]): Promise<Listing> {
  const listing: Listing = { folders: new Set(), files: new Set(), links: new Map() };
  const pending = new Set<string>();
  const follow = async (link: string): Promise<string | null> => {
    const target = await unlessMissing(realpath(link));
    if (target !== null) listing.links.set(join(await realpath(dirname(link)), relative(dirname(link), link)), target);
    return target;
  };
  for (const path of paths) {
    for (const step of ancestorsOf(path)) if ((await lstat(step)).isSymbolicLink()) await follow(step);
    pending.add(await realpath(path));
  }

  let bytes = 0;
  for (const path of pending) {
    run.signal.throwIfAborted();
    // The data directory may well lie inside the source.
    if (path === dirname(run.folders.root) || path === run.folders.root) continue;
    const stats: Stats | null = await readable(lstat(path), path);
    if (stats?.isSymbolicLink()) pending.add((await follow(path)) ?? path);
    else if (stats?.isFile()) {
      listing.files.add(path);
      bytes += stats.size;
    } else if (stats?.isDirectory()) {
      listing.folders.add(path);
      for (const name of (await readable(readdir(path), path)) ?? [])
        if (!NOT_SOURCE.has(name)) pending.add(join(path, name));
    }
    if (pending.size > MAX_FILES || bytes > MAX_BYTES) {
      throw new ScanFailure(
        'configuration',
        `The source, with what it reaches through ../, is over 200,000 files or 2 GiB (passed at ${path}). Use a git source, which holds tracked files only.`,
      );
    }
  }
  return listing;
}

/** A file may vanish while a colleague applies. One that cannot be read is an error: the plan could differ without it. */
function readable<T>(work: Promise<T>, path: string): Promise<T | null> {
  return unlessMissing(work).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EACCES' ? new ScanFailure('configuration', `The worker may not read ${path}.`) : error;
  });
}

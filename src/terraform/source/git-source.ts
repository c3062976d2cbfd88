import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isWithin } from '../folders.ts';
import { outputOf } from '../process/execute.ts';
import type { GitSource } from '../request.ts';
import { begin, type Run } from '../run.ts';
import { ScanFailure } from '../scan-failure.ts';
import { git, tryGit } from './git.ts';
import { grantGitAccess } from './git-access.ts';
import { type Checkout, existingFolder } from './path-source.ts';
import { checkOut } from './repository.ts';

/** Checks the whole repository out under `parent`, in a folder named as `git clone` would name it. */
export async function copyGitSource(run: Run, source: GitSource, parent: string): Promise<Checkout> {
  const url = await grantGitAccess(run, source);
  begin(run, `reading ${url}`);
  const top = join(parent, /(\w[\w.-]*?)(\/?\.git)?\/*$/.exec(url)?.[1] ?? 'repository');
  const commit = await checkOutAll(run, url, source.ref?.trim() || 'HEAD', top);
  const wanted = join(top, source.dir ?? '');
  const dir = isWithin(wanted, top) ? await existingFolder(wanted, `${source.dir} of ${url}`) : wanted;
  if (!isWithin(dir, top))
    throw new ScanFailure('configuration', `The directory ${source.dir} is outside the repository.`);
  return { top, dir, commit };
}

async function checkOutAll(run: Run, url: string, ref: string, top: string): Promise<string> {
  const commit = await checkOut(run, url, ref, top);
  if (!existsSync(join(top, '.gitmodules'))) return commit;

  const listing = outputOf(await tryGit(run, ['config', '--file=.gitmodules', '--null', '--list'], top));
  const settings = new Map(listing.split('\0').map((entry) => entry.split('\n') as [string, string]));
  for (const [key, path] of settings) {
    const location = key.endsWith('.path') && settings.get(key.replace(/path$/, 'url'));
    if (!location) continue;
    const pinned = /^160000 commit (\w+)\t/.exec(await git(run, ['ls-tree', commit, '--', path], top))?.[1];
    if (pinned) await checkOutAll(run, submoduleUrl(url, location), pinned, join(top, path));
  }
  return commit;
}

function submoduleUrl(parent: string, location: string): string {
  const [, server = '', path = ''] = /^(\w+:\/\/[^/]*|[^/]*:)?(.*)$/.exec(parent) ?? [];
  if (/^\.\.?\//.test(location)) return server + posix.join(path, location);
  // As in git itself, a remote repository may not pull in one from the worker's disk.
  const isLocal = (url: string): boolean => /^(file:|\/)/.test(url);
  if (isLocal(location) && !isLocal(parent)) throw new ScanFailure('git', `The submodule ${location} is a local path.`);
  return location;
}

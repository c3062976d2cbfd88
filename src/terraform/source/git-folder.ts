import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/**
 * Makes a copy the root of a repository of its own, which Terragrunt and scripts ask git for. With a commit, it borrows
 * the shared repository's objects.
 */
export async function writeGitFolder(top: string, head: { commit: string; repository: string } | null): Promise<void> {
  const git = join(top, '.git');
  await mkdir(join(git, 'objects', 'info'), { recursive: true });
  await mkdir(join(git, 'refs'), { recursive: true });
  await writeFile(join(git, 'HEAD'), `${head?.commit ?? 'ref: refs/heads/main'}\n`);
  if (!head) return;
  await writeFile(join(git, 'shallow'), `${head.commit}\n`);
  await writeFile(join(git, 'objects', 'info', 'alternates'), `${join(head.repository, 'objects')}\n`);
}

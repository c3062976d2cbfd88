import { readdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { blocksOf, outline, stringOf } from '../config/hcl.ts';
import { UNIT_FILE } from '../config/module.ts';
import { textOf, unlessMissing } from '../folders.ts';
import { LOCK_FILE, type LockedProvider, readLockFile } from '../init/lock-file.ts';

export interface TerragruntFiles {
  /** The providers in the lock file of any unit, since dependencies are initialized too. */
  locked: LockedProvider[];
  /** `terraform_binary`, by the folder of the file that sets it. */
  binaries: Map<string, string>;
}

/**
 * Takes `mock_outputs` out of the private copy. Terragrunt merges mocks with real outputs without a word, so this is the
 * only sure way to make a plan that would rest on them fail.
 */
export async function prepareTerragruntFiles(copy: string): Promise<TerragruntFiles> {
  const files: TerragruntFiles = { locked: [], binaries: new Map() };
  for (const file of await filesUnder(copy)) {
    if (basename(file) === LOCK_FILE) files.locked.push(...(await readLockFile(dirname(file))));
    else if (/\.hcl(\.json)?$/.test(file)) {
      const text = (await textOf(file).catch(() => null)) ?? '';
      const binary = text.includes('terraform_binary') && stringOf(outline(text), 'terraform_binary');
      if (binary) files.binaries.set(dirname(file), binary);
      if (!text.includes('mock_outputs')) continue;
      await rm(file);
      await writeFile(file, file.endsWith('.json') ? jsonWithoutMocks(text) : withoutMocks(text));
    }
  }
  return files;
}

/** Line numbers stay as they were, for error messages. */
export function withoutMocks(text: string): string {
  const spans = blocksOf(outline(text), 'dependency').map((block) => block.spans.get('mock_outputs') ?? [0, 0]);
  return spans.reduceRight(
    (rest, [start, end]) => rest.slice(0, start) + rest.slice(start, end).replace(/[^\n]/g, '') + rest.slice(end),
    text,
  );
}

function jsonWithoutMocks(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text, (key, value) => (key === 'mock_outputs' ? undefined : value)));
  } catch {
    return text;
  }
}

/** Where Terragrunt ran Terraform for the unit: in its cache, or, in older versions, the unit's own folder. */
export async function workingFolderOf(unit: string): Promise<string> {
  const files = await filesUnder(join(unit, '.terragrunt-cache'));
  return dirname(files.find((file) => basename(file) === '.terragrunt-module-manifest') ?? join(unit, UNIT_FILE));
}

/** Shallowest first. */
async function filesUnder(root: string): Promise<string[]> {
  const folders = [root];
  const files: string[] = [];
  for (const folder of folders) {
    for (const entry of (await unlessMissing(readdir(folder, { withFileTypes: true }))) ?? []) {
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (entry.isFile()) files.push(join(folder, entry.name));
    }
  }
  return files;
}

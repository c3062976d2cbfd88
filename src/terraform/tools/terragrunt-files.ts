import { existsSync } from 'node:fs';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { blocksOf, outline, stringOf } from '../config/hcl.ts';
import { UNIT_FILE } from '../config/module.ts';
import { isWithin, textOf, unlessMissing } from '../folders.ts';
import { LOCK_FILE, readLockFile, versionsOf, writeVersionLock } from '../init/lock-file.ts';

/**
 * Takes `mock_outputs` out of the private copy. Terragrunt merges mocks with real outputs without a word, so this is the
 * only sure way to make a plan that would rest on them fail. Returns the `terraform_binary` set nearest above the unit.
 */
export async function prepareTerragruntFiles(copy: string, unit: string): Promise<string | undefined> {
  let binary: string | undefined;
  for (const file of (await filesUnder(copy)).filter((name) => /\.hcl(\.json)?$/.test(name))) {
    const dir = dirname(file);
    if (basename(file) === LOCK_FILE) {
      // Other units are only asked for outputs, which starts no provider, so any stored package will do for them.
      if (dir !== unit && existsSync(join(dir, UNIT_FILE)))
        await writeVersionLock(dir, versionsOf(await readLockFile(dir)));
      continue;
    }
    const text = (await textOf(file).catch(() => null)) ?? '';
    if (isWithin(unit, dir)) binary = stringOf(outline(text), 'terraform_binary') ?? binary;
    if (!text.includes('mock_outputs')) continue;
    await rm(file);
    await writeFile(file, file.endsWith('.json') ? jsonWithoutMocks(text) : withoutMocks(text));
  }
  return binary;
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

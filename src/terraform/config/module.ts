import { realpath } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { namesIn, textOf, unlessMissing } from '../folders.ts';
import { outlineConfig } from './config-file.ts';
import { type Block, blocksOf, newBlock, stringOf } from './hcl.ts';

export const CONFIG_FILE = /^[^.#].*\.(tf|tofu)(\.json)?$/;
export const UNIT_FILE = 'terragrunt.hcl';

export interface Module {
  dir: string;
  /** Every name in the folder. */
  names: string[];
  /** The top-level blocks of all its configuration files. */
  body: Block;
}

export async function readModule(dir: string): Promise<Module> {
  const names = await namesIn(dir);
  const body = newBlock('', []);
  for (const name of names.filter((name) => CONFIG_FILE.test(name))) {
    const text = await textOf(join(dir, name)).catch(() => null);
    body.blocks = body.blocks.concat(outlineConfig(name, text ?? '').blocks);
  }
  return { dir, names, body };
}

/** The root module, then every local module that it calls, directly or not. */
export async function readModuleTree(root: string): Promise<Module[]> {
  const dirs = new Set([root]);
  const modules: Module[] = [];
  for (const dir of dirs) {
    const module = await readModule(dir);
    modules.push(module);
    for (const called of localCalls(module)) dirs.add((await unlessMissing(realpath(called))) ?? root);
  }
  return modules;
}

export function isUnit(names: string[]): boolean {
  return names.includes(UNIT_FILE) || names.includes(`${UNIT_FILE}.json`);
}

export function isLocalSource(source: string): boolean {
  return /^\.\.?([/\\]|$)/.test(source);
}

export function localCalls({ dir, body }: Module): string[] {
  const sources = blocksOf(body, 'module').map((call) => stringOf(call, 'source') ?? '');
  return sources.filter(isLocalSource).map((source) => resolve(dir, source));
}

export function backendOf({ body }: Module): Block | undefined {
  const settings = blocksOf(body, 'terraform').flatMap((block) => block.blocks);
  return settings.findLast(({ type }) => type === 'backend' || type === 'cloud');
}

export function requiredVersions({ body }: Module): string[] {
  return blocksOf(body, 'terraform').flatMap((block) => stringOf(block, 'required_version') ?? []);
}

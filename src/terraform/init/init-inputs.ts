import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Block, blocksOf, outline, stringOf } from '../config/hcl.ts';
import type { Module } from '../config/module.ts';
import { namesIn, textOf } from '../folders.ts';
import type { Environment, PlanRequest } from '../request.ts';
import type { Binary } from '../tools/installed.ts';
import { LOCK_FILE } from './lock-file.ts';

/** A digest of everything that `init` depends on. Editing a resource or a variable does not change it. */
export async function initKey(
  request: PlanRequest,
  env: Environment,
  binary: Binary,
  modules: Module[],
): Promise<Buffer> {
  const rootDir = modules[0]?.dir ?? '';
  const files = [LOCK_FILE, ...(request.backendConfigFiles ?? []), ...cliConfigFiles(env)];
  const inputs = [
    binary,
    request.backendConfig,
    [env.TF_WORKSPACE, env.TF_CLI_ARGS, env.TF_CLI_ARGS_init],
    await Promise.all(files.map((file) => textOf(resolve(rootDir, file)))),
    modules.map(({ dir, body }) => [dir, [...new Set(body.blocks.map(installedFor))].sort()]),
  ];
  return createHash('sha256').update(JSON.stringify(inputs)).digest();
}

/** The versions that filesystem mirrors hold of these providers. */
export async function mirroredVersions(env: Environment, addresses: string[]): Promise<string> {
  const listings: string[][] = [];
  for (const file of addresses.length > 0 ? cliConfigFiles(env) : []) {
    const methods = blocksOf(outline((await textOf(file)) ?? ''), 'provider_installation');
    for (const mirror of methods.flatMap((block) => blocksOf(block, 'filesystem_mirror'))) {
      for (const address of addresses) listings.push(await namesIn(join(stringOf(mirror, 'path') ?? '', address)));
    }
  }
  return JSON.stringify(listings);
}

function cliConfigFiles(env: Environment): string[] {
  const home = env.HOME ?? homedir();
  return env.TF_CLI_CONFIG_FILE ? [env.TF_CLI_CONFIG_FILE] : [join(home, '.terraformrc'), join(home, '.tofurc')];
}

/** The part of a top-level block that decides what gets installed. */
function installedFor(block: Block): string {
  const { type, labels, attributes } = block;
  if (type === 'terraform') return JSON.stringify(contentOf(block));
  if (type === 'module') return JSON.stringify([labels, attributes.get('source'), attributes.get('version')]);
  return ['resource', 'data', 'ephemeral', 'provider'].includes(type) ? (labels[0]?.split('_')[0] ?? '') : '';
}

function contentOf({ type, labels, attributes, blocks }: Block): unknown {
  return [type, labels, [...attributes], blocks.map(contentOf)];
}

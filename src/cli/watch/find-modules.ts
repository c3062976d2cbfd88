import { mkdtemp, realpath, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { CONFIG_FILE } from '../../terraform/config/module.ts';
import { discover } from '../../terraform/discovery/discover.ts';
import { newProject, type Project } from '../../terraform/discovery/project.ts';
import { namesIn } from '../../terraform/folders.ts';
import type { Tool } from '../../terraform/request.ts';
import { managed, onPath } from '../../terraform/tools/installed.ts';
import { toolByFiles } from './tool.ts';

export interface Watched {
  path: string;
  projects: Project[];
}

const SEARCH_MS = 120_000;

/** What `serve <directory>` is to watch. It changes nothing, so it can run before the service starts. */
export async function findModules(given: string): Promise<Watched> {
  const stats = given === '' ? null : await stat(given).catch(() => null);
  if (!stats)
    throw new Error(`There is no directory ${given && resolve(given)}. Name the one that holds your .tf files.`);
  if (!stats.isDirectory())
    throw new Error(`${resolve(given)} is a file. Name the directory that holds your .tf files.`);
  const path = await realpath(given);

  const dataDir = await mkdtemp(join(tmpdir(), 'driftsieve-search-'));
  const { projects } = await discover({ dataDir, source: { type: 'path', path }, timeoutMs: SEARCH_MS }).finally(() =>
    rm(dataDir, { recursive: true, force: true }),
  );
  // Code with required variables and no backend looks like a child module, but this one was asked for by name.
  if (projects.length === 0 && (await namesIn(path)).some((name) => CONFIG_FILE.test(name))) {
    const name =
      basename(path)
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join('-')
        .slice(0, 60) || 'root';
    projects.push({ ...newProject('.', 'terraform'), name });
  }
  if (projects.length === 0) {
    throw new Error(
      `Found no Terraform root module in ${path} or below it. Name the directory where you run \`terraform plan\`.`,
    );
  }
  const usual: Tool = !(await isInstalled('terraform')) && (await isInstalled('tofu')) ? 'tofu' : 'terraform';
  for (const project of projects.filter(({ tool }) => tool === 'terraform')) {
    project.tool = toolByFiles(join(path, project.dir)) ?? usual;
  }
  return { path, projects };
}

async function isInstalled(tool: Tool): Promise<boolean> {
  const env = process.env as Record<string, string>;
  return onPath(env, tool).length > 0 || (await managed(env, tool)).length > 0;
}

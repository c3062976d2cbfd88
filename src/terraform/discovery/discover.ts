import { existsSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import picomatch from 'picomatch';
import { isUnit, type Module, readModule } from '../config/module.ts';
import { isWithin, textOf } from '../folders.ts';
import { type Run, withRun } from '../run.ts';
import { ScanFailure } from '../scan-failure.ts';
import { copyGitSource } from '../source/git-source.ts';
import { type Checkout, existingFolder } from '../source/path-source.ts';
import { atlantisProjects } from './atlantis.ts';
import { problemsOf } from './problems.ts';
import { type Discovery, type DiscoveryRequest, newProject, type Project } from './project.ts';
import { search } from './search.ts';

const MAX_NAME_CHARS = 60;

/** Lists what could be registered from a repository or folder. It runs none of the code, and rejects only with a ScanFailure. */
export function discover(request: DiscoveryRequest): Promise<Discovery> {
  return withRun(request, async (run) => {
    const { top, dir, commit } = await open(run, request);
    run.activity = (): string => 'looking for root modules';
    const listed = await fromAtlantis(request, top);
    // The whole repository is searched even for one folder of it, since a module's callers can be anywhere.
    const candidates = listed ?? (await search(run, top)).map((module) => found(request, top, module));

    const included = matcher(request.include?.length ? request.include : ['**']);
    const excluded = matcher(request.exclude ?? []);
    const projects = candidates
      .filter((project) => isWithin(join(top, project.dir), dir) && included(project.dir) && !excluded(project.dir))
      .sort((a, b) => a.dir.localeCompare(b.dir, 'en'));
    const versionTop = request.source.type === 'git' ? top : '/';
    for (const project of projects) {
      const root = await readModule(join(top, project.dir));
      if (listed) completeAtlantis(project, root);
      project.toolVersion ??= request.toolVersion;
      project.varFiles = [...(request.varFiles ?? []), ...project.varFiles];
      project.problems.push(
        ...(await problemsOf(run, project, root, versionTop, Object.keys(request.variables ?? {}))),
      );
    }
    nameAll(projects, basename(top));
    return { commit, from: listed ? 'atlantis' : 'search', projects };
  });
}

async function open(run: Run, { source }: DiscoveryRequest): Promise<Checkout> {
  if (source.type === 'git') return copyGitSource(run, source, join(run.dir, 'copy'));
  const top = await existingFolder(source.path, source.path);
  return { top, dir: top, commit: null };
}

async function fromAtlantis(request: DiscoveryRequest, top: string): Promise<Project[] | null> {
  if (request.atlantis === false) return null;
  const name = ['atlantis.yaml', 'atlantis.yml'].find((name) => existsSync(join(top, name)));
  const projects = name
    ? atlantisProjects(name, (await textOf(join(top, name))) ?? '', request.tool ?? 'terraform')
    : [];
  if (projects.length > 0) return projects;
  if (request.atlantis) throw new ScanFailure('configuration', 'The source has no atlantis.yaml that lists projects.');
  return null;
}

function found(request: DiscoveryRequest, top: string, { dir, names }: Module): Project {
  const isTofu = names.some((name) => /\.tofu(\.json)?$|^\.opentofu-version$/.test(name));
  return newProject(
    relative(top, dir) || '.',
    isUnit(names) ? 'terragrunt' : isTofu ? 'tofu' : (request.tool ?? 'terraform'),
  );
}

/** Atlantis passes env/<workspace>.tfvars unasked. */
function completeAtlantis(project: Project, root: Module): void {
  if (isUnit(root.names)) project.tool = 'terragrunt';
  const file = `env/${project.terraformWorkspace ?? 'default'}.tfvars`;
  if (existsSync(join(root.dir, file)) && !project.varFiles.includes(file)) project.varFiles.push(file);
}

function matcher(globs: string[]): (dir: string) => boolean {
  const folders = globs.map((glob) => glob.trim().replace(/^\.?\/+|\/+$/g, '') || '.');
  const matches = picomatch(
    folders.flatMap((glob) => (glob.startsWith('!') ? [glob] : [glob, `${glob}/**`])),
    { dot: true },
  );
  return (dir: string): boolean => (dir === '.' ? folders.includes('.') || folders.includes('**') : matches(dir));
}

function nameAll(projects: Project[], topName: string): void {
  const taken = new Set<string>();
  for (const project of projects) {
    const words =
      project.name || [project.dir === '.' ? topName : project.dir, project.terraformWorkspace ?? ''].join('-');
    // The end of a long path tells more than its start.
    const base =
      words
        .toLowerCase()
        .replace(/[^a-z0-9_]+/g, '-')
        .slice(-MAX_NAME_CHARS)
        .replace(/^[-_]+|-+$/g, '') || 'root';
    project.name = base;
    for (let count = 2; taken.has(project.name); count++) project.name = `${base}-${count}`;
    taken.add(project.name);
  }
}

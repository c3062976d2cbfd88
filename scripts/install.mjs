// Installs conda-forge packages under .tools, and nowhere else.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { binDir, cliConfigFile, findProgram, mirrorDir, toolsDir } from './tools.mjs';

/** @typedef {import('./packages.mjs').Package} Package */

const prefixOf = (pkg) => join(toolsDir, 'envs', pkg.name);
const receiptFile = (pkg) => join(prefixOf(pkg), '.installed');
// The folder is part of the receipt because conda's programs stop working when it moves.
const receipt = (pkg) => JSON.stringify([toolsDir, pkg]);

/** @param {Package} pkg */
export function isInstalled(pkg) {
  return (
    fs.existsSync(receiptFile(pkg)) &&
    fs.readFileSync(receiptFile(pkg), 'utf8') === receipt(pkg) &&
    (pkg.programs ?? []).every((program) => fs.existsSync(join(binDir, program)))
  );
}

/** @returns {string | undefined} */
export function findInstaller() {
  // Both tools are usually shell functions, which export the path of their program.
  const { MAMBA_EXE, CONDA_EXE } = process.env;
  return findProgram('micromamba') ?? MAMBA_EXE ?? findProgram('conda') ?? CONDA_EXE;
}

/** @type {(installer: string, pkg: Package) => void} */
export function install(installer, pkg) {
  const prefix = prefixOf(pkg);
  console.error(`Installing ${pkg.specs.join(', ')} into ${prefix}`);
  fs.rmSync(prefix, { recursive: true, force: true });
  // A provider is one static program, yet some of their packages depend on an old Terraform.
  const specs = pkg.provider ? ['--no-deps', ...pkg.specs] : pkg.specs;
  const options = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  execFileSync(installer, ['create', ...options, ...specs], {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, CONDA_REGISTER_ENVS: 'false', MAMBA_REGISTER_ENVS: 'false' },
  });
  for (const program of pkg.programs ?? []) {
    const target = findProgram(program, `${prefix}/bin:${prefix}/sbin`);
    if (!target?.startsWith(prefix)) throw new Error(`The ${pkg.name} package has no program named ${program}.`);
    replace(join(binDir, program), (link) => fs.symlinkSync(relative(binDir, target), link));
  }
  if (pkg.provider) addToMirror(pkg);
  fs.writeFileSync(receiptFile(pkg), receipt(pkg));
}

/** @param {Package} pkg */
function addToMirror(pkg) {
  const { source, version } = pkg.provider;
  const files = fs.readdirSync(prefixOf(pkg), { recursive: true });
  const program = files.find((file) => basename(file).startsWith(`${pkg.name}_v`));
  if (!program) throw new Error(`The ${pkg.name} package holds no provider.`);
  const platform = `${process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}`;
  // A source address without a host means a different host to each tool.
  for (const host of ['registry.terraform.io', 'registry.opentofu.org']) {
    const file = join(mirrorDir, host, source, version, platform, basename(program));
    replace(file, (link) => fs.linkSync(fs.realpathSync(join(prefixOf(pkg), program)), link));
  }
  const config = `provider_installation {\n  filesystem_mirror {\n    path = ${JSON.stringify(mirrorDir)}\n  }\n}\n`;
  fs.writeFileSync(cliConfigFile, config);
}

/** @type {(file: string, create: (file: string) => void) => void} */
function replace(file, create) {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.rmSync(file, { force: true });
  create(file);
}

/**
 * Runs `work` while no other set-up does. Each run announces itself and then looks for others, so two can never both
 * go ahead, and a run that was killed blocks nobody.
 * @param {() => void} work
 */
export async function exclusively(work) {
  const dir = join(toolsDir, 'running');
  const mine = join(dir, String(process.pid));
  fs.mkdirSync(dir, { recursive: true });
  for (let attempt = 0; ; attempt++) {
    fs.writeFileSync(mine, '');
    const other = fs.readdirSync(dir).find((pid) => Number(pid) !== process.pid && isAlive(Number(pid)));
    if (!other) break;
    fs.rmSync(mine);
    if (attempt === 3) console.error(`Waiting for another set-up (${join(dir, other)})`);
    await sleep(100 + Math.random() * 400);
  }
  try {
    work();
  } finally {
    fs.rmSync(mine);
  }
}

/** @param {number} pid */
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === 'EPERM';
  }
}

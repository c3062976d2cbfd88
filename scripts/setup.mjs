// Usage: node scripts/setup.mjs start|test
// Installs the programs that `npm start` or `npm test` lacks into .tools. It never changes the system.
import { exclusively, findInstaller, install, isInstalled } from './install.mjs';
import { pinned, postgres, terraform, unpinned } from './packages.mjs';
import { findProgram, pathWithTools } from './tools.mjs';

const needs = {
  async start() {
    const { findInstallations } = await import('../dist/store/embedded-postgres/binaries.js');
    const hasPostgres = process.env.DATABASE_URL || (await findInstallations(pathWithTools())).length > 0;
    const hasTerraform = findProgram('terraform') || findProgram('tofu');
    return [...(hasPostgres ? [] : [postgres]), ...(hasTerraform ? [] : [terraform])];
  },
  async test() {
    return [...pinned, ...unpinned.filter((pkg) => !pkg.programs.every((program) => findProgram(program)))];
  },
};

/** @param {import('./packages.mjs').Package[]} missing */
function installLine(missing) {
  const onlyPostgres = process.argv[2] === 'start' && missing.every((pkg) => pkg === postgres);
  if (process.platform === 'darwin') return `brew install ${onlyPostgres ? 'postgresql@18' : 'micromamba'}`;
  // Debian packages neither Terraform nor its providers.
  return onlyPostgres ? 'sudo apt-get install postgresql' : 'bash <(curl -fsSL https://micro.mamba.pm/install.sh)';
}

async function main() {
  if (!Object.hasOwn(needs, process.argv[2])) throw new Error('Usage: node scripts/setup.mjs start|test');
  const missing = (await needs[process.argv[2]]()).filter((pkg) => !isInstalled(pkg));
  if (missing.length === 0) return;
  const installer = findInstaller();
  if (!installer) {
    throw new Error(
      `Missing: ${missing.map((pkg) => pkg.name).join(', ')}. Neither micromamba nor conda is here to install from.\n` +
        `Run this, then try again in a new shell:\n\n  ${installLine(missing)}\n`,
    );
  }
  await exclusively(() => {
    for (const pkg of missing) if (!isInstalled(pkg)) install(installer, pkg);
  });
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});

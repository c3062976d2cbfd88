// Where the set-up script puts programs, and the environment that runs them. Shared by the tests and the demo.
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const inCheckout = fileURLToPath(new URL('../.tools', import.meta.url));

// Conda writes absolute paths into what it installs, so checkouts that share one folder must agree on its name.
export const toolsDir = existsSync(inCheckout) ? realpathSync(inCheckout) : inCheckout;
export const binDir = join(toolsDir, 'bin');
export const mirrorDir = join(toolsDir, 'mirror');
export const cliConfigFile = join(toolsDir, 'mirror.tfrc');

/** @returns {string} PATH with the pinned programs first. */
export function pathWithTools() {
  const rest = (process.env.PATH ?? '').split(delimiter).filter((dir) => dir !== binDir);
  return [binDir, ...rest].join(delimiter);
}

/** @returns {Record<string, string>} Settings under which terraform, tofu and terragrunt call no outside host. */
export function terraformEnv() {
  return { PATH: pathWithTools(), TF_CLI_CONFIG_FILE: cliConfigFile, CHECKPOINT_DISABLE: '1' };
}

/**
 * @param {string} name
 * @param {string} [searchPath]
 * @returns {string | undefined}
 */
export function findProgram(name, searchPath = pathWithTools()) {
  // Debian keeps sshd off an ordinary user's PATH.
  const dirs = [...searchPath.split(delimiter).filter(Boolean), '/usr/sbin'];
  return dirs.map((dir) => join(dir, name)).find((file) => existsSync(file));
}

/** @returns {string | undefined} */
export function findBrowser() {
  const searchPath = [pathWithTools(), '/Applications/Google Chrome.app/Contents/MacOS'].join(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'Google Chrome'];
  return names.map((name) => findProgram(name, searchPath)).find(Boolean);
}

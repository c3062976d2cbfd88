import { execa } from 'execa';
import { MAIN } from '../support/service.ts';

export type Env = Record<string, string | undefined>;

/** The suite itself may be running for a pull request. */
const OUTSIDE_CI = { GITHUB_HEAD_REF: '', CI_MERGE_REQUEST_IID: '', PULL_NUM: '', FORCE_COLOR: undefined };

/** Runs the built program as a user would. Words are split at spaces unless they come as a list. */
export function driftsieve(
  words: string | string[],
  env: Env,
  options: { input?: string | Buffer; cwd?: string } = {},
) {
  const args = typeof words === 'string' ? words.split(' ') : words;
  return execa(process.execPath, [MAIN, ...args], { env: { ...OUTSIDE_CI, ...env }, reject: false, ...options });
}

export const accessTo = ({ url, token }: { url: string; token: string }) => ({
  DRIFTSIEVE_URL: url,
  DRIFTSIEVE_TOKEN: token,
});

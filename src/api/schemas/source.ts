import { isAbsolute } from 'node:path';
import Type from 'typebox';
import { Checked, LINE, Line, Strict } from './common.ts';

function pathProblem(path: string): string | null {
  return LINE.test(path) && isAbsolute(path) ? null : 'must be an absolute path on the machine of the worker';
}

/** A source can be read back, so it must hold no secret. */
function gitUrlProblem(url: string): string | null {
  if (!LINE.test(url)) return 'must be the URL of a git repository';
  const hasCredentials = /^\s*(https?:\/\/[^/]*@|[\w+]+:\/\/[^/:]*:[^/]*@)/i.test(url);
  return hasCredentials ? 'must not hold a user name or token: give those in git_credentials' : null;
}

export const Source = Type.Union([
  Strict({ type: Type.Literal('path'), path: Checked(pathProblem, 'An absolute path on the worker') }),
  Strict({
    type: Type.Literal('git'),
    url: Checked(gitUrlProblem),
    ref: Type.Optional(Line),
    dir: Type.Optional(Line),
  }),
  Strict({ type: Type.Literal('push') }),
]);

export const GitCredentials = Strict({
  token: Type.Optional(Line),
  username: Type.Optional(Line),
  ssh_key: Type.Optional(Type.String()),
  known_hosts: Type.Optional(Type.String()),
});

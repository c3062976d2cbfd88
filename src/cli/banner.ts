import type { Mode, Settings } from './settings.ts';
import type { Started } from './start-service.ts';

/** What a started service prints. It says where the token is and never what it is. */
export function banner(mode: Mode, settings: Settings, { url, adminToken, tokenFile }: Started): string {
  if (mode === 'worker') return `driftsieve worker is ready${url ? `, with health checks on ${url}` : ''}`;

  const lines = [`driftsieve is listening on ${url}`];
  if (!settings.databaseUrl) lines.push(`Its data is in ${settings.dataDir}`);
  if (!adminToken) return [...lines, 'Set DRIFTSIEVE_ADMIN_TOKEN and start again: the API needs a token.'].join('\n');

  const token = tokenFile ? `$(cat '${tokenFile.replaceAll("'", `'\\''`)}')` : '$DRIFTSIEVE_ADMIN_TOKEN';
  const curl = 'curl -H "Authorization: Bearer $DRIFTSIEVE_TOKEN"';
  return `${lines.join('\n')}

Next, register a Terraform directory and read its findings:

  export DRIFTSIEVE_URL=${url} DRIFTSIEVE_TOKEN="${token}"
  ${curl} -H 'Content-Type: application/json' $DRIFTSIEVE_URL/v1/workspaces \\
    -d '{"name": "infra", "source": {"type": "path", "path": "/path/to/infra"}}'
  ${curl} $DRIFTSIEVE_URL/v1/findings
`;
}

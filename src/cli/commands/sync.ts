import { styleText } from 'node:util';
import type { Command } from 'commander';
import { connect } from '../client/client.ts';
import { ApiError } from '../client/request.ts';
import type { SyncResult } from '../client/types.ts';
import { oneLine, print, withProgress } from '../report/output.ts';
import { clientCommand, type Output } from './options.ts';

type SyncOptions = Output & { dryRun?: boolean; prune?: boolean };
type Item = SyncResult['items'][number];

const NOUNS = { workspaces: 'workspace', channels: 'channel', mute_rules: 'mute rule' };
const SIGNS = {
  create: ['green', '+'],
  update: ['yellow', '~'],
  delete: ['red', '-'],
  unlisted: ['dim', '?'],
} as const;

function describeItem({ section, name, action, differences }: Item): string[] {
  if (action === 'unchanged') return [];
  const [colour, sign] = SIGNS[action];
  const aside = action === 'unlisted' ? ' is not in the file; --prune deletes it' : '';
  const changes = differences.map(({ field, from, to, secret }) =>
    oneLine(`    ${field}: ${secret ? `secret ${secret}` : `${JSON.stringify(from)} → ${JSON.stringify(to)}`}`),
  );
  return [styleText(colour, `${sign} ${NOUNS[section]} ${name}${aside}`), ...changes];
}

function describe({ items, dry_run }: SyncResult): string {
  const count = (action: Item['action']): number => items.filter((item) => item.action === action).length;
  const [created, updated, deleted, same] = [count('create'), count('update'), count('delete'), count('unchanged')];
  const outcome = dry_run
    ? `Dry run: ${created} to create, ${updated} to update, ${deleted} to delete, ${same} unchanged.`
    : `Created ${created}, updated ${updated}, deleted ${deleted}; ${same} unchanged.`;
  const summary = created + updated + deleted > 0 ? outcome : `Nothing to change: ${same} in step with the file.`;
  return [items.flatMap(describeItem).join('\n'), summary].filter(Boolean).join('\n\n');
}

async function sync(file: string, options: SyncOptions): Promise<void> {
  const { readFleetFile } = await import('../fleet/fleet-file.ts');
  const { fleet, refusal } = await readFleetFile(file, process.env);
  const client = connect();
  const query = { dry_run: options.dryRun, prune: options.prune };
  const result = await withProgress((tell) => {
    if (process.stderr.isTTY) tell(`Syncing ${file}`);
    return client.send<SyncResult>('POST', '/v1/sync', { body: fleet, query });
  }).catch((error) => {
    throw error instanceof ApiError && error.errors.length > 0 ? refusal(error.errors) : error;
  });
  print(options, result, () => describe(result));
}

export function syncCommand(): Command {
  return clientCommand('sync', 'keep workspaces, channels and mute rules in step with a file')
    .argument('<file>', 'YAML, as docs/cli.md describes it')
    .option('--dry-run', 'only show what would change')
    .option('--prune', "also delete what the file's sections do not list, history included")
    .action(sync);
}

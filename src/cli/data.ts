import { Command } from 'commander';

const WHICH =
  '\nActs on DATABASE_URL or, without it, on the private database in DRIFTSIEVE_DATA_DIR. See docs/data.md.';

export function backupCommand(): Command {
  return new Command('backup')
    .description('copy the database to a file, whether or not the service is running')
    .argument('<file>', 'a new file')
    .addHelpText('after', WHICH)
    .action(async (file: string) => (await import('./run-data.ts')).runBackup(file));
}

export function restoreCommand(): Command {
  return new Command('restore')
    .description('load a backup into an empty database')
    .argument('<file>', 'made by `driftsieve backup`')
    .addHelpText('after', WHICH)
    .action(async (file: string) => (await import('./run-data.ts')).runRestore(file));
}

export function rotateKeyCommand(): Command {
  return new Command('rotate-key')
    .description('replace DRIFTSIEVE_SECRET_KEY with DRIFTSIEVE_NEW_SECRET_KEY, or a generated key with another')
    .addHelpText('after', WHICH)
    .action(async () => (await import('./run-data.ts')).runRotateKey());
}

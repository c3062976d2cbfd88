import { Command } from 'commander';
import type { Mode } from './settings.ts';

export function serveCommand(): Command {
  return serviceCommand('serve', 'run the API, the dashboard and a worker in one process')
    .argument('[directory]', 'watch this root module, or those below it')
    .action((directory?: string) => run('serve', directory));
}

export function apiCommand(): Command {
  return serviceCommand('api', 'run the API alone (needs DATABASE_URL)').action(() => run('api'));
}

export function workerCommand(): Command {
  return serviceCommand('worker', 'run a worker alone (needs DATABASE_URL)').action(() => run('worker'));
}

function serviceCommand(mode: Mode, description: string): Command {
  return new Command(mode)
    .description(description)
    .addHelpText('after', '\nSettings come from the environment: see docs/configuration.md.');
}

async function run(mode: Mode, directory?: string): Promise<void> {
  const watched =
    directory === undefined ? undefined : await (await import('./watch/find-modules.ts')).findModules(directory);
  await (await import('./run-service.ts')).runService(mode, watched);
}

import { Command } from 'commander';
import type { Mode } from './settings.ts';

export function serveCommand(): Command {
  return serviceCommand('serve', 'run the API and a worker in one process');
}

export function apiCommand(): Command {
  return serviceCommand('api', 'run the API alone (needs DATABASE_URL)');
}

export function workerCommand(): Command {
  return serviceCommand('worker', 'run a worker alone (needs DATABASE_URL)');
}

function serviceCommand(mode: Mode, description: string): Command {
  return new Command(mode)
    .description(description)
    .addHelpText('after', '\nSettings come from the environment: see docs/configuration.md.')
    .action(async () => (await import('./run-service.ts')).runService(mode));
}

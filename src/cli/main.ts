#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';

const { version, description } = createRequire(import.meta.url)('../../package.json');

/** A command's module is loaded only when it runs, or when help needs them all. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  serve: async () => (await import('./serve.ts')).serveCommand(),
  api: async () => (await import('./serve.ts')).apiCommand(),
  worker: async () => (await import('./serve.ts')).workerCommand(),
  analyze: async () => (await import('./analyze.ts')).analyzeCommand(),
  backup: async () => (await import('./data.ts')).backupCommand(),
  restore: async () => (await import('./data.ts')).restoreCommand(),
  'rotate-key': async () => (await import('./data.ts')).rotateKeyCommand(),
};

const program = new Command('driftsieve').description(description).version(version);
const named = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS)) program.addCommand(await load());

try {
  await program.parseAsync();
} catch (error) {
  console.error(`driftsieve: ${(error as Error).message}`);
  process.exit(1);
}

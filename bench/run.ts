import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

// `npm run bench` runs every suite, and `npm run bench -- analyze` just the ones named.
const suites = readdirSync(join(import.meta.dirname, 'suites')).map((file) => basename(file, '.ts'));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : suites;
const unknown = wanted.find((name) => !suites.includes(name));
if (unknown) throw new Error(`There is no suite called ${unknown}. The suites are ${suites.join(', ')}.`);

for (const name of wanted) {
  console.log(`\n${name}`);
  await (await import(`./suites/${name}.ts`)).run();
}

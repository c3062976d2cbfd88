import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { waitFor } from '../support/client.ts';
import { tools } from '../support/tools.ts';

export async function tempDir() {
  const dir = await mkdtemp(join(tmpdir(), 'driftsieve-'));
  onTestFinished(() => rm(dir, { recursive: true, force: true }));
  return dir;
}

export async function moduleOf(hcl: string) {
  const path = await tempDir();
  const write = (text: string) => writeFile(join(path, 'main.tf'), text);
  await write(hcl);
  return {
    path,
    source: { type: 'path', path },
    write,
    async apply(env = {}) {
      await execa(tools.terraform, ['init'], { cwd: path, env });
      await execa(tools.terraform, ['apply', '-auto-approve'], { cwd: path, env });
    },
  };
}

/** A module whose state backend does not answer until it is opened, so its scan runs as long as a test needs. */
export async function heldModule() {
  const held = new Set<ServerResponse>();
  let isOpen = false;
  const server = createServer((_, response) => {
    if (isOpen) return void response.writeHead(204).end();
    held.add(response);
    response.on('close', () => held.delete(response));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { source } = await moduleOf(`terraform {\n backend "http" {\n address = "${address}"\n }\n}\n`);
  return {
    source,
    reached: () => waitFor('terraform to ask for its state', () => held.size > 0),
    waiting: () => held.size,
    left: () => waitFor('terraform to end', () => held.size === 0),
    open() {
      isOpen = true;
      for (const response of held) response.writeHead(204).end();
    },
  };
}

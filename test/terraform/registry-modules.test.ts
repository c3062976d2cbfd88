import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { outputOf, sandbox } from './sandbox.ts';

test.each(['terraform', 'tofu'] as const)(
  '%s: a version range follows the registry, and an exact version is kept',
  async (tool) => {
    const versions = [{ version: '1.0.0' }];
    let requests = 0;
    const server = createServer((request, response) => {
      requests++;
      const [version, last] = (request.url ?? '').split('/').slice(-2);
      if (last === 'versions') response.end(JSON.stringify({ modules: [{ versions }] }));
      else if (last === 'download') response.writeHead(204, { 'X-Terraform-Get': './module.zip' }).end();
      else response.end(zipSync({ 'main.tf': Buffer.from(`output "value" { value = "${version}" }`) }));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/modules/`;
    const box = sandbox({ '../cli.tfrc': `host "registry.test" {\n services = { "modules.v1" = "${url}" }\n}` });
    const scanWith = async (version: string) => {
      box.write({
        'app/main.tf': `module "m" {\n source = "registry.test/team/thing/aws"\n version = "${version}"\n}\noutput "value" { value = module.m.value }`,
      });
      return outputOf(await box.scan({ tool, env: { TF_CLI_CONFIG_FILE: join(box.root, 'cli.tfrc') } }));
    };

    expect(await scanWith('~> 1.0')).toBe('1.0.0');
    versions.push({ version: '1.1.0' });
    expect(await scanWith('~> 1.0')).toBe('1.1.0');
    expect(await scanWith('1.0.0')).toBe('1.0.0');
    requests = 0;
    expect(await scanWith('1.0.0')).toBe('1.0.0');
    expect(requests).toBe(0);
  },
);

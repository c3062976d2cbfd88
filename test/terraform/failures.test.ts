import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sandbox } from './sandbox.ts';

test('a wrong directory, file or tool is named', async () => {
  const box = sandbox({ 'app/main.tf': '', 'empty/README.md': '', 'unit/terragrunt.hcl': '' });
  const at = (path: string) => box.fail({ source: { type: 'path', path: join(box.source, path) } });
  expect(await at('typo')).toMatchObject({
    kind: 'configuration',
    retryable: false,
    message: expect.stringMatching(/typo does not exist/),
  });
  expect((await at('empty')).message).toMatch(/empty holds no Terraform configuration/);
  expect((await at('app/main.tf')).message).toMatch(/is a file/);
  expect((await at('unit')).message).toMatch(/set the tool to terragrunt/);
  expect((await box.fail({ varFiles: ['prod.tfvars'] })).message).toMatch(/prod.tfvars does not exist/);
  expect((await box.fail({ env: { PATH: box.root, HOME: box.root } })).message).toMatch(/terraform is not installed/);
  expect((await box.fail({ env: { TF_CLI_ARGS_plan: '-refresh=false' } })).message).toMatch(/holds -refresh/);
});

test.each(['terraform', 'tofu'] as const)('%s: broken HCL is named by its line, which is not quoted', async (tool) => {
  const box = sandbox({ 'app/main.tf': 'locals {\n  a = "hunter2-in-source" oops\n}\n' });
  const failure = await box.fail({ tool });
  expect(failure).toMatchObject({ kind: 'configuration', retryable: false });
  expect(failure.message).toMatch(/Missing newline after argument \(main.tf line 2\)/);
  expect(failure.message + failure.log).not.toContain('hunter2');
});

test('a missing variable, module or provider is named', async () => {
  const box = sandbox({ 'app/main.tf': 'variable "rate_limit" {}' });
  expect(await box.fail()).toMatchObject({
    kind: 'configuration',
    message: expect.stringContaining('"rate_limit" is not set'),
  });
  box.write({ 'app/main.tf': 'module "a" { source = "../gone" }' });
  expect(await box.fail()).toMatchObject({ kind: 'configuration', message: expect.stringContaining('../gone') });
  box.write({ 'app/main.tf': 'resource "nosuch_thing" "a" {}' });
  expect(await box.fail()).toMatchObject({
    kind: 'configuration',
    message: expect.stringContaining('hashicorp/nosuch'),
  });
});

test("a provider's error that repeats its inputs holds none of them", async () => {
  const box = sandbox({
    'app/main.tf': `
      variable "a" {}
      variable "b" {}
      variable "c" {
        default   = "planted default"
        sensitive = true
      }
      data "local_command" "fail" {
        command   = "sh"
        arguments = ["-c", "echo refused \${var.a} \${var.b} \${nonsensitive(var.c)} $CUSTOM >&2; exit 1"]
      }`,
    'app/a.auto.tfvars': 'a = "planted-file"',
  });
  const failure = await box.fail({ variables: { b: 'planted-variable' }, env: { CUSTOM: 'planted-env' } });
  expect(failure.log).toContain('refused');
  expect(failure.message + failure.log).not.toContain('planted');
});

test.each([
  [401, 'credentials', false],
  [429, 'rate_limit', true],
  [503, 'backend', true],
])('a state server that answers %i is a %s failure', async (status, kind, retryable) => {
  const methods: unknown[] = [];
  const server = createServer((request, response) => {
    methods.push(request.method);
    response.writeHead(status).end(status === 429 ? 'Too Many Requests' : '');
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const box = sandbox({ 'app/main.tf': 'terraform {\n backend "s3" {}\n}' });
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const skip = ['credentials_validation', 'requesting_account_id', 'metadata_api_check'].map((name) => [
    `skip_${name}`,
    'true',
  ]);
  const failure = await box.fail({
    env: { AWS_EC2_METADATA_DISABLED: 'true', AWS_ENDPOINT_URL: endpoint },
    backendConfig: {
      ...Object.fromEntries(skip),
      bucket: 'states',
      key: 'app',
      region: 'us-east-1',
      access_key: 'planted-id',
      secret_key: 'planted-key',
      use_path_style: 'true',
      max_retries: '1',
      endpoints: `{ s3 = "${endpoint}" }`,
    },
  });
  expect(failure, failure.message).toMatchObject({ kind, retryable });
  expect(failure.message + failure.log).not.toContain('planted');
  expect(methods.filter((method) => method !== 'GET' && method !== 'HEAD')).toEqual([]);
});

test.each(['terraform', 'tofu'] as const)(
  "%s: a provider's error does not give away a secret from the state",
  async (tool) => {
    const resource = 'resource "random_password" "a" {\n length = 20\n special = false\n}\n';
    const box = sandbox({ 'app/main.tf': `${resource}output "a" { value = nonsensitive(random_password.a.result) }` });
    await box.apply(tool);
    const secret = (await box.user(tool, 'output', '-raw', 'a')).stdout;
    box.write({
      'app/main.tf': `${resource}data "local_file" "a" { filename = "/no-such-folder/\${random_password.a.result}" }`,
    });
    const failure = await box.fail({ tool });
    expect(failure.message).toContain('/no-such-folder/(sensitive)');
    expect(failure.message + failure.log).not.toContain(secret);
  },
);

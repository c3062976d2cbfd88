import { expect, test } from 'vitest';
import { discover } from '../../src/terraform/discovery/discover.ts';
import type { DiscoveryRequest } from '../../src/terraform/discovery/project.ts';
import { repository } from './git-servers.ts';
import { failureOf, sandbox } from './sandbox.ts';

const BACKEND = 'terraform {\n backend "s3" { key = "a" }\n}\n';
const THING = 'resource "terraform_data" "a" {}\n';

const MONOREPO = {
  'envs/prod/main.tf': `${BACKEND}module "n" { source = "../../shared/network" }`,
  'envs/dev/main.tf.json': '{"provider": {"aws": {}}, "module": {"n": {"source": "../../shared/dns"}}}',
  'envs/dev/.terraform/modules/x/main.tf': BACKEND,
  'envs/edge/main.tofu': THING,
  'shared/network/main.tf': 'provider "aws" {}',
  'shared/dns/main.tf': THING,
  'shared/uncalled/main.tf': 'variable "name" {}',
  'stacks/db/main.tf': 'terraform {\n backend "s3" {}\n}',
  'modules/unused/main.tf': 'provider "aws" {}',
  'modules/unused/examples/basic/main.tf': 'provider "aws" {}\nmodule "m" { source = "../.." }',
  'live/terragrunt.hcl': 'remote_state {}',
  'live/eu/db/terragrunt.hcl': 'terraform { source = "../../../stacks//db" }',
};

function discoverIn(box: ReturnType<typeof sandbox>, overrides: Partial<DiscoveryRequest> = {}) {
  return discover({
    dataDir: box.dataDir,
    source: { type: 'path', path: box.source },
    timeoutMs: 100_000,
    ...overrides,
  });
}

test('finds root modules and Terragrunt units, never child modules', async () => {
  const { projects } = await discoverIn(sandbox(MONOREPO));
  expect(projects.map(({ name, dir, tool, problems }) => [name, dir, tool, problems])).toEqual([
    ['envs-dev', 'envs/dev', 'terraform', []],
    ['envs-edge', 'envs/edge', 'tofu', []],
    ['envs-prod', 'envs/prod', 'terraform', []],
    ['live-eu-db', 'live/eu/db', 'terragrunt', []],
  ]);
});

test('narrows a repository by directory and globs', async () => {
  const box = sandbox();
  const { url, first } = await repository(box.source, MONOREPO);
  const dirs = async (overrides: object, dir?: string) => {
    const discovery = await discoverIn(box, { source: { type: 'git', url, dir }, ...overrides });
    expect(discovery.commit).toBe(first);
    return discovery.projects.map((project) => project.dir);
  };
  expect(await dirs({ include: ['envs/*'], exclude: ['**/dev'] })).toEqual(['envs/edge', 'envs/prod']);
  expect(await dirs({ exclude: ['./envs/'] })).toEqual(['live/eu/db']);
  expect(await dirs({}, 'live')).toEqual(['live/eu/db']);
  expect(await dirs({}, 'shared')).toEqual([]);
});

test('flags missing variables and binaries', async () => {
  const variables = ['file', 'env', 'given', 'missing'].map((name) => `variable "${name}" {}\n`).join('');
  const box = sandbox({
    'main.tf': `${BACKEND}${variables}variable "optional" { default = null }`,
    'terraform.tfvars': 'file = 1',
    'old/main.tf': 'terraform { required_version = "0.11.0" }',
  });
  const { projects } = await discoverIn(box, { env: { TF_VAR_env: '1' }, variables: { given: 1 } });
  expect(projects).toMatchObject([
    { name: 'source', dir: '.', problems: [{ kind: 'variable', message: 'The variable missing has no value.' }] },
    { dir: 'old', problems: [{ kind: 'binary', message: expect.stringContaining('0.11.0') }] },
  ]);
  const bare = await discoverIn(sandbox(MONOREPO), { env: { PATH: box.root, HOME: box.root }, include: ['live'] });
  expect(bare.projects[0]?.problems).toEqual([
    { kind: 'binary', message: expect.stringContaining('terragrunt is not installed') },
  ]);
});

test('imports the projects of an atlantis.yaml', async () => {
  const box = sandbox({
    ...MONOREPO,
    'envs/prod/blue.tfvars': '',
    'envs/prod/env/green.tfvars': '',
    'atlantis.yaml': `
version: 3
projects:
  - &prod { name: Prod/Blue, dir: ./envs/prod/, workspace: blue, workflow: custom }
  - { <<: *prod, name: green, workspace: green, workflow: default }
  - { dir: envs/dev, terraform_distribution: opentofu, terraform_version: 0.10 }
  - { dir: live/eu/db }
  - { dir: removed }
workflows:
  custom:
    plan:
      steps:
        - init: { extra_args: [-backend-config=key=blue, -backend-config=secret_key=planted, -backend-config, b.hcl] }
        - plan: { extra_args: [-var-file, $WORKSPACE.tfvars] }
`,
  });
  const discovery = await discoverIn(box);
  expect(discovery.projects).toMatchObject([
    { name: 'envs-dev', tool: 'tofu', toolVersion: '0.10', problems: [{ kind: 'binary' }] },
    {
      name: 'prod-blue',
      dir: 'envs/prod',
      terraformWorkspace: 'blue',
      varFiles: ['blue.tfvars'],
      backendConfig: { key: 'blue' },
      backendConfigFiles: ['b.hcl'],
      problems: [{ message: expect.stringContaining('secret_key') }],
    },
    { name: 'green', dir: 'envs/prod', varFiles: ['env/green.tfvars'], problems: [] },
    { name: 'live-eu-db', tool: 'terragrunt' },
    { name: 'removed', problems: [{ kind: 'configuration' }] },
  ]);
  expect(JSON.stringify(discovery)).not.toContain('planted');
  expect((await discoverIn(box, { atlantis: false })).from).toBe('search');
  box.write({ 'atlantis.yaml': 'projects:\n  - name: a' });
  expect((await failureOf(discoverIn(box))).message).toMatch(/atlantis.yaml: projects.0 .*dir/);
});

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { AWS_PROVIDER, type Moto } from '../test/support/moto.ts';

const MIXED = `
  resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
  resource "aws_internet_gateway" "main" { vpc_id = aws_vpc.main.id }
  resource "aws_subnet" "zone" {
    count      = 4
    vpc_id     = aws_vpc.main.id
    cidr_block = "10.0.\${count.index}.0/24"
  }
  resource "aws_security_group" "service" {
    count  = 4
    name   = "service-\${count.index}"
    vpc_id = aws_vpc.main.id
    ingress {
      protocol    = "tcp"
      from_port   = 443
      to_port     = 443
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
  resource "aws_iam_role" "service" {
    count = 4
    name  = "service-\${count.index}"
    assume_role_policy = jsonencode({
      Version   = "2012-10-17"
      Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
    })
  }
  resource "aws_iam_policy" "service" {
    count  = 4
    name   = "service-\${count.index}"
    policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["sns:Publish"], Resource = "*" }] })
  }
  resource "aws_sns_topic" "events" {
    count = 3
    name  = "events-\${count.index}"
  }
  resource "aws_cloudwatch_log_group" "service" {
    count = 4
    name  = "service-\${count.index}"
  }
  resource "aws_ssm_parameter" "setting" {
    count = 4
    name  = "/settings/\${count.index}"
    type  = "String"
    value = "value-\${count.index}"
  }`;

const people = (count: number): string => `
  resource "aws_iam_user" "person" {
    count = ${count}
    name  = "person-\${count.index}"
  }`;

function write(dir: string, name: string, resources: string): void {
  const permadiff = `resource "aws_iam_user" "deployer" {\n name = "${name}"\n tags = { deployed_at = timestamp() }\n}`;
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, 'main.tf'), [AWS_PROVIDER, permadiff, resources].join('\n'));
}

async function apply(dir: string, env: Record<string, string>): Promise<void> {
  await execa('terraform', ['init'], { cwd: dir, env });
  await execa('terraform', ['apply', '-auto-approve'], { cwd: dir, env });
}

/** 30 resources of ten types. One is an IAM user called `mixed`, with a diff that no apply clears. */
export async function applyMixed(dir: string, env: Record<string, string>): Promise<void> {
  write(dir, 'mixed', MIXED);
  await apply(dir, env);
}

/** Applying thousands takes minutes, so one is applied and the rest are made through the API and added to the state. */
export async function applyLarge(
  dir: string,
  env: Record<string, string>,
  moto: Moto,
  resources: number,
): Promise<void> {
  write(dir, 'large', people(1));
  await apply(dir, env);
  const file = join(dir, 'terraform.tfstate');
  const state = JSON.parse(readFileSync(file, 'utf8'));
  const { instances } = state.resources.find(({ name }: { name: string }) => name === 'person');
  const first = JSON.stringify(instances[0]);
  for (let index = 1; index < resources - 1; index++) {
    const answer = await moto.call('iam', 'CreateUser', { UserName: `person-${index}` });
    const instance = { ...JSON.parse(first.replaceAll('person-0', `person-${index}`)), index_key: index };
    instance.attributes.unique_id = /<UserId>(.*?)</.exec(answer)?.[1];
    instances.push(instance);
  }
  writeFileSync(file, JSON.stringify(state));
  write(dir, 'large', people(resources - 1));
}

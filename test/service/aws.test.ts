import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { AWS_PROVIDER, startMoto } from '../support/moto.ts';
import { startService } from '../support/service.ts';
import { startWebhook } from '../support/webhook.ts';
import { moduleOf } from './modules.ts';

const policy = (...Action: string[]) =>
  JSON.stringify({ Version: '2012-10-17', Statement: [{ Effect: 'Allow', Action, Resource: '*' }] });

test('an opened security group, an added IAM action and a deleted queue are each told as drift', {
  timeout: 300_000,
}, async () => {
  const [moto, service, hook] = await Promise.all([startMoto(), startService(), startWebhook()]);
  for (const { stop } of [moto, service, hook]) onTestFinished(stop);
  const { api } = service;

  const module = await moduleOf(`${AWS_PROVIDER}
    resource "aws_sqs_queue" "jobs" { name = "jobs" }
    resource "aws_security_group" "web" {
      name = "web"
      ingress {
        protocol    = "tcp"
        from_port   = 443
        to_port     = 443
        cidr_blocks = ["10.0.0.0/8"]
      }
    }
    resource "aws_iam_user" "app" { name = "app" }
    resource "aws_iam_user_policy" "app" {
      name   = "app"
      user   = aws_iam_user.app.name
      policy = ${JSON.stringify(policy('s3:GetObject', 's3:ListBucket'))}
    }`);
  await module.apply(moto.env);
  const state = await readFile(join(module.path, 'terraform.tfstate'), 'utf8');

  await api.post('/v1/workspaces', {
    name: 'aws',
    source: module.source,
    env: moto.env,
    confirm_scans: 1,
    paused: true,
  });
  await api.post('/v1/channels', { name: 'aws', type: 'webhook', url: hook.url });
  expect(await api.scan('aws')).toMatchObject({ status: 'succeeded', resource_count: 4, change_count: 0 });

  await moto.call('ec2', 'AuthorizeSecurityGroupIngress', {
    GroupId: /sg-\w+/.exec(state)[0],
    'IpPermissions.1.IpProtocol': 'tcp',
    'IpPermissions.1.FromPort': '22',
    'IpPermissions.1.ToPort': '22',
    'IpPermissions.1.IpRanges.1.CidrIp': '0.0.0.0/0',
  });
  const PolicyDocument = policy('s3:ListBucket', 's3:DeleteBucket', 's3:GetObject');
  await moto.call('iam', 'PutUserPolicy', { UserName: 'app', PolicyName: 'app', PolicyDocument });
  await moto.call('sqs', 'DeleteQueue', { QueueUrl: /"url": "(.*)"/.exec(state)[1] });
  expect(await api.scan('aws')).toMatchObject({
    status: 'succeeded',
    counts: { drift: 3, undecided: 0, unapplied: 0 },
  });

  const drift = (await api.get('/v1/findings?verdict=drift')).items.toSorted((a, b) =>
    a.address.localeCompare(b.address),
  );
  expect(drift).toMatchObject([
    { address: 'aws_iam_user_policy.app', attribute: 'policy', severity: 'high', live: 's3:DeleteBucket' },
    { address: 'aws_security_group.web', attribute: 'ingress', severity: 'high', live: { cidr_blocks: ['0.0.0.0/0'] } },
    { address: 'aws_sqs_queue.jobs', cause: 'deleted', severity: 'high' },
  ]);
  await expect.poll(() => hook.requests).toHaveLength(1);
  for (const { address } of drift) expect(hook.requests[0].raw).toContain(address);
  expect(await readFile(join(module.path, 'terraform.tfstate'), 'utf8')).toBe(state);
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cleanLeftovers } from '../../src/terraform/housekeeping.ts';
import { blockingRead, filesHolding, outputOf, processesUnder, sandbox, scanInWorker } from './sandbox.ts';

async function hanging() {
  const box = sandbox({ 'app/terragrunt.hcl': '' });
  box.write({
    'app/main.tf': `variable "a" {}\n${(await blockingRead(box.root)).hcl}`,
    'app/terraform.tfvars': 'a = "planted"',
  });
  const started = () => expect.poll(() => processesUnder(box.dataDir).join()).toContain('terraform-provider-local');
  const ended = () => expect.poll(() => processesUnder(box.dataDir)).toEqual([]);
  return { ...box, started, ended };
}

test('a hung plan times out, says what it waited for, and leaves no process', async () => {
  const box = await hanging();
  let attempts = 0;
  // On a busy machine the first deadlines can pass before the read starts.
  const timeOut = () =>
    box.fail({ timeoutMs: 2000 * ++attempts }).then((failure) => ({ ...failure, message: failure.message }));
  await expect.poll(timeOut).toMatchObject({
    kind: 'timeout',
    retryable: true,
    message: expect.stringMatching(/^Timed out after .* terraform plan, waiting for data.local_file.slow/),
  });
  await box.ended();
});

test.each(['terraform', 'terragrunt'] as const)('cancelling %s ends it and its providers', async (tool) => {
  const box = await hanging();
  const controller = new AbortController();
  const failure = box.fail({ tool, signal: controller.signal });
  await box.started();
  controller.abort();
  expect(await failure).toMatchObject({ kind: 'cancelled', retryable: false });
  await box.ended();
  expect(readdirSync(join(box.dataDir, 'terraform/runs'))).toEqual([]);
});

test('kill -9 of the worker leaves no process, and the next start-up removes its files', async () => {
  const box = await hanging();
  const { worker, exited } = scanInWorker(box.request({ variables: { a: 'planted' } }));
  await box.started();
  await cleanLeftovers(box.dataDir);
  expect(filesHolding(box.dataDir, 'planted')).toHaveLength(2);

  worker.kill('SIGKILL');
  await exited;
  await box.ended();
  await cleanLeftovers(box.dataDir);
  expect(filesHolding(box.dataDir, 'planted')).toEqual([]);
  box.write({ 'app/main.tf': 'output "value" { value = 1 }' });
  expect(outputOf(await box.scan())).toBe(1);
});

test('start-up ends the processes of a worker whose reaper was killed with it', async () => {
  const box = await hanging();
  const { worker, exited } = scanInWorker(box.request());
  await box.started();
  const children = readFileSync(`/proc/${worker.pid}/task/${worker.pid}/children`, 'utf8').trim().split(' ');
  const reaper = children.find((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('SIGKILL'));
  process.kill(Number(reaper), 'SIGKILL');
  worker.kill('SIGKILL');
  await exited;
  expect(processesUnder(box.dataDir)).not.toEqual([]);
  await cleanLeftovers(box.dataDir);
  await box.ended();
});

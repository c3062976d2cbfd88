import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { tools } from '../support/tools.ts';
import { outputOf, sandbox } from './sandbox.ts';

const MAIN = 'variable "ran" { default = "on PATH" }\noutput "value" { value = var.ran }\n';

/** tenv's layout. Each "version" is the real binary, with a mark that shows in the plan. */
function withTenv(...versions: string[]) {
  const box = sandbox({ 'app/main.tf': MAIN });
  for (const version of versions) {
    box.write({
      [`../tenv/Terraform/${version}/terraform`]: `#!/bin/sh\nTF_VAR_ran=${version} exec ${tools.terraform} "$@"\n`,
    });
  }
  return {
    ...box,
    env: { TENV_ROOT: join(box.root, 'tenv'), HOME: box.root, PATH: `${dirname(tools.terraform)}:/usr/bin:/bin` },
  };
}

test('takes the version that .terraform-version, or the workspace, names', async () => {
  const box = withTenv('1.8.5', '1.9.2', '1.9.10');
  const ran = async (toolVersion?: string) => outputOf(await box.scan({ env: box.env, toolVersion }));
  expect(await ran()).toBe('on PATH');
  box.write({ '.terraform-version': '\ufeff1.9.2\r\n' });
  expect(await ran()).toBe('1.9.2');
  expect(await ran('1.9')).toBe('1.9.10');
  box.write({ 'app/.terraform-version': '1.2.3' });
  expect((await box.fail({ env: box.env })).message).toMatch(
    /needs terraform version 1.2.3, but the worker has only .*1.9.10, 1.9.2, 1.8.5/,
  );
});

test("takes a version that meets every module's required_version", async () => {
  const box = withTenv('1.8.5', '99.0.0');
  box.write({
    'app/main.tf': `${MAIN}module "m" { source = "./m" }`,
    'app/m/versions.tf.json': '{"terraform": {"required_version": ">= 1.9, < 2"}}',
    '../bin/terraform': '#!/bin/sh\necho "Terraform v1.0.0"\n',
  });
  const env = { ...box.env, PATH: `${box.root}/bin:${box.env.PATH}` };
  expect(outputOf(await box.scan({ env }))).toBe('on PATH');
  box.write({ 'app/versions.tf': 'terraform { required_version = "~> 1.8.0" }' });
  expect(await box.fail({ env })).toMatchObject({
    kind: 'configuration',
    message: expect.stringContaining('~> 1.8.0 and >= 1.9, < 2'),
  });
});

test('a shim on PATH sees the version file, and is asked again on every run', async () => {
  const box = sandbox({
    'app/main.tf': MAIN,
    '../shims/terraform': `#!/bin/sh
      version=$(cat ../.terraform-version)
      [ "$1" = version ] && echo "Terraform v$version" && exit
      TF_VAR_ran=$version exec ${tools.terraform} "$@"`,
  });
  for (const version of ['1.9.2', '1.9.3']) {
    box.write({ '.terraform-version': version });
    const result = await box.scan({ env: { PATH: `${box.root}/shims:${process.env.PATH}` } });
    expect([outputOf(result), result.toolVersion]).toEqual([version, version]);
  }
});

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { mirrorDir } from '../support/tools.ts';

export const LOCAL = 'registry.terraform.io/hashicorp/local';
export const requires = (version: string) =>
  `terraform {\n required_providers {\n local = { source = "${LOCAL}", version = "${version}" }\n }\n}\n`;

/** A mirror of zip files, which `init` has to unpack as it would a download. */
export function packedMirror(root: string) {
  const [platform = ''] = readdirSync(join(mirrorDir, LOCAL, '2.9.0'));
  const [binary = ''] = readdirSync(join(mirrorDir, LOCAL, '2.9.0', platform));
  const bytes = readFileSync(join(mirrorDir, LOCAL, '2.9.0', platform, binary));
  const publish = (version: string, extra = {}) => {
    const zip = zipSync(
      { [`terraform-provider-local_v${version}`]: [bytes, { os: 3, attrs: 0o100755 << 16 }], ...extra },
      { level: 0 },
    );
    writeFileSync(join(root, 'mirror', LOCAL, `terraform-provider-local_${version}_${platform}.zip`), zip);
  };
  mkdirSync(join(root, 'mirror', LOCAL), { recursive: true });
  writeFileSync(join(root, 'cli.tfrc'), `provider_installation {\n filesystem_mirror { path = "${root}/mirror" }\n}\n`);
  publish('2.9.0');
  return { publish, env: { TF_CLI_CONFIG_FILE: join(root, 'cli.tfrc') } };
}

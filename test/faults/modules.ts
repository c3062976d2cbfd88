import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { tools } from '../support/tools.ts';

async function applied(path: string, hcl: string) {
  await mkdir(path, { recursive: true });
  await writeFile(join(path, 'main.tf'), hcl);
  await execa(tools.terraform, ['init'], { cwd: path });
  await execa(tools.terraform, ['apply', '-auto-approve'], { cwd: path });
  return { type: 'path', path };
}

/** The quickest real scan. */
export const plainModule = (root: string) =>
  applied(join(root, 'sources/plain'), 'resource "terraform_data" "a" { input = 1 }');

/** Files that a real provider manages. Workspaces with the settings `held` also read `gate`, and so can be held. */
export async function filesModule(root: string, count: number) {
  const [open, gate] = [join(root, 'open'), join(root, 'gate')];
  await Promise.all([writeFile(open, ''), writeFile(gate, '')]);
  const source = await applied(
    join(root, 'sources/files'),
    `variable "gate" { default = "${open}" }
     data "local_file" "gate" { filename = var.gate }
     resource "terraform_data" "a" {}
     resource "local_file" "a" {
       count    = ${count}
       filename = "${root}/files/\${count.index}"
       content  = "as applied"
     }`,
  );
  const drifted: string[] = [];
  return {
    source,
    gate,
    held: { source, variables: { gate }, confirm_scans: 1 },
    /** The addresses that have drifted so far. */
    drifted,
    /** Edits one more file behind Terraform's back. */
    async drift() {
      await writeFile(join(root, `files/${drifted.length}`), 'edited');
      drifted.push(`local_file.a[${drifted.length}]`);
    },
  };
}

export type FilesModule = Awaited<ReturnType<typeof filesModule>>;

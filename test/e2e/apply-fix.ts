// Follows a finding's fix as a person would, on HCL laid out by `terraform fmt`. It knows nothing of any one example.

interface Fixable {
  address: string;
  attribute: string;
  fix: { summary: string; code: string | null };
}

export function applyFix(hcl: string, { address, attribute, fix }: Fixable) {
  const [type, name] = address.split('.');
  const code = (fix.code ?? '').replace(/^\s*#.*$/gm, '').trim();
  const [resource] = hcl.match(blocks(`resource "${type}" "${name}"`, 0)) ?? [];
  if (!resource) throw new Error(`${address} is not in the configuration`);

  const edit = () => {
    if (code.startsWith('lifecycle')) return ignoreChanges(resource, code);
    if (code) return write(resource, attribute, code);
    if (/\b(remove|delete)\b/i.test(fix.summary)) return resource.replace(blocks(attribute, 1), '');
    throw new Error(`The fix for ${address} says nothing to do: ${fix.summary}`);
  };
  return hcl.replace(resource, edit);
}

/** Matches every whole block with this header at one depth. */
function blocks(header: string, depth: number) {
  const indent = '  '.repeat(depth);
  return new RegExp(`^${indent}${header} \\{(?:\\}|\\n.*?^${indent}\\})\\n`, 'gms');
}

/** A resource may have only one lifecycle block, so an existing list is extended. */
function ignoreChanges(resource: string, code: string) {
  const [, paths] = /ignore_changes\s*=\s*\[(.*)\]/s.exec(code) ?? [];
  if (!resource.includes('ignore_changes')) return append(resource, code);
  return resource.replace(/ignore_changes\s*=\s*\[/, (start) => `${start}${paths},`);
}

/** Puts blocks in place of those of the same name: in the resource, or in the block of `attribute` that holds them. */
function write(resource: string, attribute: string, code: string) {
  const [name = ''] = code.split(/\s/);
  if (name === attribute) return append(resource.replace(blocks(name, 1), ''), code);

  const literals = code.match(/"[^"]*"/g) ?? [];
  const parent = resource.match(blocks(attribute, 1))?.find((block) => literals.every((text) => block.includes(text)));
  if (!parent) throw new Error(`No ${attribute} block holds:\n${code}`);
  return resource.replace(parent, () => append(parent.replace(blocks(name, 2), ''), code));
}

function append(block: string, code: string) {
  return block.replace(/( *)\}\n$/, (end, indent) => `${code.replace(/^/gm, `${indent}  `)}\n${end}`);
}

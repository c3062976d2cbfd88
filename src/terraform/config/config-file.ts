import { type Block, newBlock, outline } from './hcl.ts';

/** In JSON syntax a block looks like an object, so the blocks that are read here are listed, with their label counts. */
const LABELS: Record<string, Record<string, number>> = {
  '': { terraform: 0, module: 1, variable: 1, provider: 1, resource: 2, data: 2 },
  terraform: { backend: 1, cloud: 0 },
};

export function outlineConfig(name: string, text: string): Block {
  return name.endsWith('.json') ? blockFrom('', [], parsed(text), LABELS['']) : outline(text);
}

/** A var file's values, as expressions. */
export function outlineValues(name: string, text: string): Map<string, string> {
  return (name.endsWith('.json') ? blockFrom('', [], parsed(text)) : outline(text)).attributes;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

function blockFrom(type: string, labels: string[], body: unknown, childLabels: Record<string, number> = {}): Block {
  const block = newBlock(type, labels);
  for (const [name, value] of Object.entries(body ?? {})) {
    const count = Object.hasOwn(childLabels, name) ? childLabels[name] : undefined;
    if (count === undefined) block.attributes.set(name, JSON.stringify(value));
    else block.blocks = block.blocks.concat(blocksFrom(name, [], value, count));
  }
  return block;
}

function blocksFrom(type: string, labels: string[], value: unknown, count: number): Block[] {
  if (Array.isArray(value)) return value.flatMap((item) => blocksFrom(type, labels, item, count));
  if (labels.length === count) return [blockFrom(type, labels, value, LABELS[type])];
  return Object.entries(value ?? {}).flatMap(([label, inner]) => blocksFrom(type, [...labels, label], inner, count));
}

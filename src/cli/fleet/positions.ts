import { type Document, isAlias, isMap, isNode, isScalar, isSeq, visit } from 'yaml';

/** Where the first alias without an anchor is written. */
export function strayAlias(document: Document): number | undefined {
  const anchors = new Set<string>();
  let offset: number | undefined;
  visit(document, {
    Node(_, node): void {
      if (node.anchor) anchors.add(node.anchor);
      if (isAlias(node) && !anchors.has(node.source)) offset ??= node.range?.[0];
    },
  });
  return offset;
}

/** Where a dotted field is written or, if it is not, the nearest thing around it. */
export function offsetOf(document: Document, field: string): number {
  function within(given: unknown, rest: string): number | undefined {
    const node = isAlias(given) ? given.resolve(document) : given;
    if (!isMap(node) && !isSeq(node)) return undefined;
    const entries: [name: string, start: unknown, value: unknown][] = isSeq(node)
      ? node.items.map((item, at) => [`${at}`, item, item])
      : node.items.map(({ key, value }) => [isScalar(key) ? `${key.source}` : '', key, value]);
    for (const [name, start, value] of entries) {
      if (!`${rest}.`.startsWith(`${name}.`)) continue;
      return within(value, rest.slice(name.length + 1)) ?? (isNode(start) ? start.range?.[0] : undefined);
    }
    const merged = entries.find(([name]) => name === '<<')?.[2];
    return (isSeq(merged) ? merged.items : [merged]).map((map) => within(map, rest)).find((at) => at !== undefined);
  }
  return within(document.contents, field) ?? 0;
}

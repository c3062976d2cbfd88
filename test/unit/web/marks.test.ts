import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesOf, oneLine } from '../../../src/web/marks/lines.ts';
import { markChanges, markOrder, shorten } from '../../../src/web/marks/mark.ts';

const marked = (runs) => runs.filter((run) => run.changed).map((run) => run.text);
const whole = (runs) => runs.map((run) => run.text).join('');
const shared = (runs) => whole(runs.filter((run) => !run.changed)).replaceAll('\n', '');
const marks = (a, b) => markChanges(linesOf(a), linesOf(b));
const script = (port) => `#!/bin/sh\n${'echo ready\n'.repeat(2000)}serve --port ${port}\n${'echo done\n'.repeat(2000)}`;

test.each([
  ['a word', 'db.t3.micro', 'db.t3.large', ['micro'], ['large']],
  ['a whole number', 86400, 86401, ['86400'], ['86401']],
  ['a prefix', 'projects/p/networks/main', 'main', ['projects/p/networks/'], []],
  ['a final newline', 'key\n', 'key', ['\\n'], []],
  ['one field of a block', { name: 'a'.repeat(40), port: 22 }, { name: 'a'.repeat(40), port: 443 }, ['22'], ['443']],
  ['one word of a long script', script(80), script(8080), ['80'], ['8080']],
  ['an absent value', { $absent: true }, 'absent', ['(absent)'], ['"absent"']],
])('only %s is marked', (_, a, b, inA, inB) => {
  expect(marks(a, b).map(marked)).toEqual([inA, inB]);
});

test('of a rotated list, only the element that moved is marked', () => {
  expect(markOrder(['d', 'a', 'b', 'c'], ['a', 'b', 'c', 'd']).map(marked)).toEqual([['d'], ['d']]);
});

test('invisible and direction-changing characters are spelled out', () => {
  expect(oneLine('a\u202eb\u200bc\u00a0d e')).toBe('"a\\u202eb\\u200bc\\u00a0d e"');
});

test('shortening keeps a change that lies far into a value', () => {
  const [runs] = marks(script(80), script(8080));
  expect(whole(shorten(runs, 8, 64))).toBe('… --port 80\\n\necho …');
});

test('marking loses no text, and one-line values that differ always get a mark', () => {
  const property = fc.property(fc.jsonValue(), fc.jsonValue(), (a, b) => {
    expect(marks(a, b).map(whole)).toEqual([a, b].map((value) => linesOf(value).join('\n')));
    const [left, right] = markChanges([oneLine(a)], [oneLine(b)]);
    expect(shared(left)).toBe(shared(right));
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { withReceivedPlan } from '../../../src/scans/receive-plan.ts';
import { planOf, read } from './support.ts';

const plan = planOf({
  recorded: { note: 'é <b> \ufeff 🙂' },
  live: { note: 'ü "q" \\' },
  desired: { note: 'é <b> \ufeff 🙂' },
});
const text = JSON.stringify(plan);
const indented = JSON.stringify(plan, null, 2);
const utf16 = Buffer.from(`\ufeff${indented}\r\n`, 'utf16le');

/** Reads a plan as an upload arrives: in pieces, the first of them one byte long. */
function receive(input) {
  const bytes = Buffer.from(input instanceof Uint8Array || typeof input === 'string' ? input : JSON.stringify(input));
  return withReceivedPlan(Readable.from([bytes.subarray(0, 1), bytes.subarray(1, 99), bytes.subarray(99)]), read);
}

test.each([
  ['indented', indented],
  ['with CRLF', `${indented.replaceAll('\n', '\r\n')}\r\n`],
  ['with a byte-order mark', `\ufeff${text}`],
  ['in UTF-16', utf16],
  ['in big-endian UTF-16', Buffer.from(utf16).swap16()],
  ['gzipped', gzipSync(text)],
  ['gzipped UTF-16', gzipSync(utf16)],
  ['with escapes', text.replaceAll('<', '\\u003c').replaceAll('é', '\\u00e9')],
  ['with its sections in another order', JSON.stringify(Object.fromEntries(Object.entries(plan).reverse()))],
  ['after blank lines', `\n\n  ${text}\n`],
])('a plan %s reads the same', async (_name, input) => {
  expect(await receive(input)).toEqual(read(text));
});

const destroy = planOf({ live: { id: 'a' }, desired: null, code: {} }, { alone: true });

test.each([
  ['binary plan file', 'PK\u0003\u0004\u0014\u0000tfplan', 'not_a_plan'],
  ['state file', { version: 4, serial: 3, lineage: 'x', resources: [] }, 'not_a_plan'],
  ['state file', { format_version: '1.0', values: { root_module: {} } }, 'not_a_plan'],
  ['log lines', '{"@level":"info","@message":"Terraform 1.15.5"}\n{"@level":"info"}\n', 'not_a_plan'],
  ['text output', '\nTerraform will perform the following actions:\n', 'not_a_plan'],
  ['text output', '\u001b[32mNo changes.\u001b[0m Your infrastructure matches', 'not_a_plan'],
  ['text comes before', `[command]/opt/terraform-bin show -json tfplan\n${text}`, 'not_a_plan'],
  ['text follows', `${text}\n::debug::exitcode: 0`, 'not_a_plan'],
  ['several plans', `${text}\n${text}`, 'not_a_plan'],
  ['is empty', ' \n', 'not_a_plan'],
  ['not a Terraform plan', { hello: 'world' }, 'not_a_plan'],
  ['a list or a string', [plan], 'not_a_plan'],
  ['broken near byte', text.replace('"note":', '"note" 7 :').replace('"before":{', '"before":{,'), 'not_a_plan'],
  ['no address', { ...plan, resource_changes: [{}] }, 'not_a_plan'],
  ['gzip data is damaged', gzipSync(text).subarray(0, 40), 'not_a_plan'],
  ['format version', { ...plan, format_version: '2.0' }, 'not_a_plan'],
  ['ended with an error', { ...plan, errored: true }, 'unusable'],
  ['incomplete', { ...plan, complete: false }, 'unusable'],
  ['-refresh-only', { ...plan, resource_changes: undefined }, 'unusable'],
  ['-destroy', destroy, 'unusable'],
  ['nested more than', `{"variables":${'['.repeat(100_000)}`, 'too_large'],
])('the message says "%s"', async (mistake, input, problem) => {
  await expect(receive(input)).rejects.toThrow(
    expect.objectContaining({ problem, message: expect.stringContaining(mistake) }),
  );
});

test('a plan that is cut off anywhere says so', () => {
  const bytes = Buffer.from(text);
  for (let end = 1; end < bytes.length; end++) expect(() => read(bytes.subarray(0, end))).toThrow('cut off');
});

test('a configuration with nothing in it is a clean plan', () => {
  expect(read({ format_version: '1.2', planned_values: { root_module: {} } }).observation.changes).toEqual([]);
});

test('integers beyond 2^53 are exact, and text that Postgres refuses is made storable', () => {
  const big = JSON.stringify(planOf({ live: { n: 111, s: 'a\0\ud800' }, desired: { n: 222, s: '' } }));
  const { changes } = read(big.replaceAll('111', '9007199254740993').replaceAll('222', '9007199254740992')).observation;
  expect(changes.map(({ live, desired }) => [live, desired])).toEqual([
    ['9007199254740993', '9007199254740992'],
    ['a\u2400\ufffd', ''],
  ]);
});

test('a plan too large to hold reads the same from its file, plain or gzipped, and says when it is cut off', async () => {
  const resources = Array.from({ length: 300 }, (_, at) => {
    const values = (size) => ({ size, note: `é"${'x'.repeat(at * 211)}` });
    return {
      address: `acme_thing.n${at}`,
      recorded: at % 9 ? undefined : values(1),
      live: values(at % 9 ? 1 : 2),
      desired: values(1),
    };
  });
  const large = Buffer.from(JSON.stringify(planOf(resources), null, 1));
  const expected = read(large);
  expect(expected.observation.changes).toHaveLength(34);
  expect(await withReceivedPlan(Readable.from([large]), (input) => input)).toHaveProperty('descriptor');
  expect(await receive(large)).toEqual(expected);
  expect(await receive(gzipSync(large, { level: 1 }))).toEqual(expected);
  await expect(receive(large.subarray(0, -5000))).rejects.toThrow('cut off');
});

import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { type Unzipped, unzip } from 'fflate';

const TIMESTAMP_FIELD = 21;

/**
 * A digest of a saved plan that ignores when it was made and the order in which Terraform happened to walk it.
 * The format is Terraform's own affair, so anything unexpected gives null, and the caller runs `show`.
 */
export async function fingerprintOf(savedPlan: Uint8Array): Promise<string | null> {
  try {
    const { tfplan, ...others } = await promisify<Uint8Array, Unzipped>(unzip)(savedPlan);
    if (!tfplan || !others.tfstate) return null;
    const hash = createHash('sha256');
    const add = (bytes: Uint8Array): void => void hash.update(`${bytes.length}:`).update(bytes);
    for (const field of fieldsOf(tfplan).sort(Buffer.compare)) add(field);
    for (const [name, bytes] of Object.entries(others).sort(([a], [b]) => (a < b ? -1 : 1))) {
      add(Buffer.from(name));
      add(name.endsWith('modules.json') ? sortedManifest(bytes) : bytes);
    }
    return hash.digest('hex');
  } catch {
    return null;
  }
}

function sortedManifest(bytes: Uint8Array): Uint8Array {
  const modules: unknown[] = JSON.parse(new TextDecoder().decode(bytes));
  return Buffer.from(
    modules
      .map((module) => JSON.stringify(module))
      .sort()
      .join(),
  );
}

/** A protobuf message's top-level fields, tags included, less the timestamp. */
function fieldsOf(message: Uint8Array): Uint8Array[] {
  let at = 0;
  const varint = (): number => {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = message[at++];
      if (byte === undefined) throw new RangeError('cut-off number');
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  };
  const fields: Uint8Array[] = [];
  while (at < message.length) {
    const start = at;
    const tag = varint();
    const wireType = tag & 7;
    if (wireType !== 0 && wireType !== 2) throw new RangeError('unexpected wire type');
    const value = varint();
    if (wireType === 2) at += value;
    if (at > message.length) throw new RangeError('cut-off field');
    const field = message.subarray(start, at);
    const isTimestamp =
      tag >> 3 === TIMESTAMP_FIELD && /^.{3}\d{4}-\d\d-\d\dT[\d:.]+Z$/s.test(Buffer.from(field).toString('latin1'));
    if (!isTimestamp) fields.push(field);
  }
  return fields;
}

import { createCipheriv, createHmac } from 'node:crypto';
import type { JsonObject, Value } from '../plan/json.ts';
import { hashText, hashValue } from './hash.ts';
import type { ValueDigests } from './observation.ts';

type Side = 'live' | 'desired';

function slot(resource: number, attribute: string, side: Side, ordered: boolean): number {
  return hashText(attribute, resource + (side === 'live' ? 0 : 2) + (ordered ? 1 : 0));
}

function holdsOrder(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return (Array.isArray(value) && value.length > 1) || Object.values(value).some(holdsOrder);
}

/**
 * Collects eight bytes for each attribute that is set: its slot, and its value's digest. One HMAC each would cost more
 * than the rest of the analysis, so values get a quick seeded hash, and one AES pass over all of them hides it.
 */
export class DigestWriter {
  readonly #blocks: number[] = [];
  readonly #key: Buffer;
  readonly #seed: number;

  constructor(digestKey: Uint8Array) {
    const derived = createHmac('sha512', digestKey).update('value digests').digest();
    this.#key = derived.subarray(0, 32);
    this.#seed = derived.readInt32LE(32) | 1;
  }

  /** Leave `desired` out for a resource with no planned change. */
  add(id: string, live: JsonObject | undefined, desired?: JsonObject): void {
    const resource = hashText(id, 1);
    for (const [side, values] of [
      ['live', live],
      ['desired', desired],
    ] as const) {
      if (!values) continue;
      this.#blocks.push(slot(resource, '', side, false), resource, 0, 0);
      for (const attribute in values) {
        const value = values[attribute];
        const content = hashValue(value, this.#seed, false);
        if (content === 0) continue;
        // Both sides hide a value alike, so that either can stand in for the other.
        const salt = slot(resource, attribute, 'live', false);
        this.#blocks.push(slot(resource, attribute, side, false), salt, content, 0);
        if (!holdsOrder(value)) continue;
        this.#blocks.push(slot(resource, attribute, side, true), salt, hashValue(value, this.#seed, true), 1);
      }
    }
  }

  finish(): ValueDigests {
    const blocks = Int32Array.from(this.#blocks);
    const entries = new Int32Array(blocks.length / 2);
    for (let at = 0; at < blocks.length; at += 4) {
      entries[at / 2] = blocks[at] as number;
      blocks[at] = 0;
    }
    const hidden = createCipheriv('aes-256-ecb', this.#key, null).update(blocks);
    for (let at = 0; at < blocks.length; at += 4) entries[at / 2 + 1] = hidden.readInt32LE(at * 4);
    return Buffer.from(entries.buffer).toString('base64');
  }
}

export class DigestReader {
  #entries: Map<number, number> | undefined;

  constructor(private readonly digests: ValueDigests) {}

  #get(id: string, attribute: string, side: Side, ordered: boolean): number | undefined {
    if (!this.#entries) {
      const bytes = Buffer.from(this.digests, 'base64');
      this.#entries = new Map();
      for (let at = 0; at < bytes.length; at += 8) this.#entries.set(bytes.readInt32LE(at), bytes.readInt32LE(at + 4));
    }
    return this.#entries.get(slot(hashText(id, 1), attribute, side, ordered));
  }

  /** Whether the resource existed. */
  hasLive(id: string): boolean {
    return this.#get(id, '', 'live', false) !== undefined;
  }

  /** Undefined for a blank attribute. */
  digest(id: string, attribute: string, side: Side, ordered: boolean): number | undefined {
    const stored = side === 'desired' && this.#get(id, '', side, false) === undefined ? 'live' : side;
    return (ordered ? this.#get(id, attribute, stored, true) : undefined) ?? this.#get(id, attribute, stored, false);
  }
}

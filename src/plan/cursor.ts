import { type Json, parseJson } from './json.ts';
import { MAX_NESTING } from './limits.ts';
import { PlanError } from './plan-error.ts';

const [QUOTE, COMMA, COLON, BACKSLASH] = [0x22, 0x2c, 0x3a, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

export class BrokenJson extends Error {
  constructor(readonly at: number) {
    super(`broken JSON at byte ${at}`);
  }
}

/** A JSON value that is parsed only when it is read. Most of a plan repeats itself and never is. */
export class Span {
  constructor(
    private readonly bytes: Buffer,
    private readonly start: number,
    private readonly end: number,
  ) {}

  text(): string {
    return this.bytes.toString('utf8', this.start, this.end);
  }

  read(): Json {
    try {
      return parseJson(this.text());
    } catch {
      throw new BrokenJson(this.start);
    }
  }
}

export type Spans = Partial<Record<string, Span>>;

/** Walks JSON bytes once, finding where values begin and end without building them. */
export class Cursor {
  at = 0;
  #depth = 0;

  constructor(private readonly bytes: Buffer) {}

  /** The next byte that is not white space, or -1 at the end. */
  peek(): number {
    while (this.at < this.bytes.length && (this.bytes[this.at] as number) <= 0x20) this.at++;
    return this.bytes[this.at] ?? -1;
  }

  skip(): Span {
    this.peek();
    const start = this.at;
    this.at = valueEnd(this.bytes, start, MAX_NESTING - this.#depth);
    if (this.at === start) throw new BrokenJson(start);
    return new Span(this.bytes, start, this.at);
  }

  /** Calls `visit` at each element of a list. It must consume the element. */
  items(visit: () => void): void {
    this.#each(OPEN_LIST, CLOSE_LIST, visit);
  }

  /** Calls `visit` at each value of an object. It must consume the value. */
  members(visit: (key: string) => void): void {
    this.#each(OPEN_OBJECT, CLOSE_OBJECT, () => {
      if (this.peek() !== QUOTE) throw new BrokenJson(this.at);
      const start = this.at;
      this.at = valueEnd(this.bytes, start, 0);
      const key = this.bytes.toString('utf8', start + 1, this.at - 1);
      this.#expect(COLON);
      visit(key);
    });
  }

  /** The spans of an object's values. Those with a visitor are walked by it instead. */
  spans(visitors: Partial<Record<string, () => void>> = {}): Spans {
    const spans: Spans = {};
    this.members((key) => {
      if (Object.hasOwn(visitors, key)) visitors[key]?.();
      else spans[key] = this.skip();
    });
    return spans;
  }

  #expect(byte: number): void {
    if (this.peek() !== byte) throw new BrokenJson(this.at);
    this.at++;
  }

  #each(open: number, close: number, visit: () => void): void {
    if (this.peek() === 0x6e && this.skip().read() === null) return;
    this.#expect(open);
    if (++this.#depth > MAX_NESTING) throw tooDeep();
    for (let first = true; this.peek() !== close; first = false) {
      if (!first) this.#expect(COMMA);
      visit();
    }
    this.#depth--;
    this.at++;
  }
}

function tooDeep(): PlanError {
  return new PlanError('too_large', `The plan is nested more than ${MAX_NESTING} levels deep.`);
}

function valueEnd(bytes: Buffer, start: number, deepest: number): number {
  const length = bytes.length;
  let depth = 0;
  for (let at = start; at < length; at++) {
    let byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < length; at++) {
        byte = bytes[at];
        if (byte === QUOTE) break;
        if (byte === BACKSLASH) at++;
      }
      if (depth === 0 && at < length) return at + 1;
    } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      if (++depth > deepest) throw tooDeep();
    } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
      if (depth === 0) return at;
      if (--depth === 0) return at + 1;
    } else if (depth === 0 && byte === COMMA) return at;
  }
  throw new BrokenJson(length);
}

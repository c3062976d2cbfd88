import { setTimeout as sleep } from 'node:timers/promises';
import type { FieldError } from '../../api/problem.ts';
import { note } from '../report/output.ts';
import { type Connection, findConnection } from './connection.ts';
import type { Page } from './types.ts';

export type Query = Record<string, string | number | boolean | string[] | undefined>;

export interface Call {
  query?: Query;
  /** Bytes are sent as they are, and anything else as JSON. */
  body?: unknown;
  idempotencyKey?: string;
  retries?: number;
}

export interface Client {
  url: string;
  send<Answer>(method: string, path: string, call?: Call): Promise<Answer>;
  /** Follows the cursor until there are `most` items. */
  list<Item>(path: string, query?: Query, most?: number): Promise<Page<Item>>;
}

export class ApiError extends Error {
  constructor(
    message: string,
    /** The HTTP status, or the system's code if no answer came. */
    readonly status: number | string,
    readonly errors: FieldError[] = [],
    readonly retryAfterMs: number = 0,
  ) {
    super(message);
  }
}

const PAGE = 500;
const NOT_TAKEN: unknown[] = ['ECONNREFUSED', 'EAI_AGAIN', 429, 503];
const OUTCOME_UNKNOWN = /^(50[024]|408|ECONNRESET|EPIPE|ETIMEDOUT|E\w+UNREACH|UND_ERR_(SOCKET|\w+_TIMEOUT))$/;

/** A path whose parts are users' text. */
export function at(parts: TemplateStringsArray, ...names: string[]): string {
  if (names.some((name) => /^\.{0,2}$/.test(name))) throw new Error('Give a name or an id, not a path or empty text.');
  return String.raw(parts, ...names.map(encodeURIComponent));
}

export function connect(connection: Connection = findConnection(process.env)): Client {
  async function send<Answer>(method: string, path: string, call: Call = {}): Promise<Answer> {
    const repeatable = method === 'GET' || call.idempotencyKey !== undefined;
    for (let tries = 0; ; tries++) {
      try {
        return (await sendOnce(connection, method, path, call)) as Answer;
      } catch (error) {
        if (!(error instanceof ApiError) || tries >= (call.retries ?? 0)) throw error;
        if (!NOT_TAKEN.includes(error.status) && !(repeatable && OUTCOME_UNKNOWN.test(`${error.status}`))) throw error;
        const waitMs = Math.min(error.retryAfterMs || 1000 * 2 ** tries, 60_000);
        note(`The service did not take the request (${error.status}). Trying again in ${waitMs / 1000}s.`);
        await sleep(waitMs);
      }
    }
  }

  async function list<Item>(path: string, query: Query = {}, most: number = Infinity): Promise<Page<Item>> {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const limit = Math.min(PAGE, most - items.length);
      const page = await send<Page<Item>>('GET', path, { query: { ...query, limit, cursor } });
      items.push(...page.items);
      cursor = page.next_cursor ?? undefined;
    } while (cursor && items.length < most);
    return { items, next_cursor: cursor ?? null };
  }

  return { url: connection.url, send, list };
}

async function sendOnce({ url, token }: Connection, method: string, path: string, call: Call): Promise<unknown> {
  const pairs = Object.entries(call.query ?? {}).flatMap(([key, value = []]) =>
    [value].flat().map((one): [string, string] => [key, String(one)]),
  );
  const bytes = call.body instanceof Uint8Array ? (call.body as Uint8Array<ArrayBuffer>) : undefined;
  const request: RequestInit = {
    method,
    // A redirect would carry secrets in the body to wherever it points.
    redirect: 'manual',
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': bytes ? 'application/gzip' : 'application/json',
      ...(call.idempotencyKey && { 'idempotency-key': call.idempotencyKey }),
    },
    body: bytes ?? JSON.stringify(call.body),
  };
  const unreachable = ({ cause, message }: Error): never => {
    const { code, message: reason = message } = (cause ?? {}) as Partial<NodeJS.ErrnoException>;
    const advice = 'Check that the service is running, and DRIFTSIEVE_URL.';
    throw new ApiError(`Cannot reach ${url} (${code ?? reason}). ${advice}`, code ?? reason);
  };
  const search = pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
  const response = await fetch(url + path + search, request).catch(unreachable);
  const text = await response.text().catch(unreachable);
  const type = response.headers.get('content-type') ?? '';
  if (response.status === 204) return null;
  if (response.ok && type.startsWith('application/json')) return JSON.parse(text);
  throw refusal(url, response, type.startsWith('application/problem+json') ? JSON.parse(text) : {});
}

function refusal(url: string, response: Response, problem: { detail?: string; errors?: FieldError[] }): ApiError {
  const { status, headers } = response;
  const moved = headers.has('location') ? ` It redirects to ${headers.get('location')}.` : '';
  const foreign = `${url} answered ${status}, and not as driftsieve does.${moved} Check DRIFTSIEVE_URL and any proxy.`;
  const message = [problem.detail ?? foreign, problem.detail && adviceOn(status, problem.detail)].filter(Boolean);
  return new ApiError(message.join(' '), status, problem.errors, Number(headers.get('retry-after')) * 1000 || 0);
}

function adviceOn(status: number, detail: string): string | undefined {
  if (status === 401) return 'Check DRIFTSIEVE_TOKEN.';
  if (status !== 404) return undefined;
  const subject = /^There is no (workspace|finding|channel|mute|token|route)\b/.exec(detail)?.[1];
  if (subject === 'route') return 'Check DRIFTSIEVE_URL, and that the service is as new as this command.';
  return subject && `\`driftsieve ${subject === 'finding' ? 'findings' : `${subject} list`}\` shows what there is.`;
}

import type { IncomingMessage, RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';
import type { FieldError } from '../../api/problem.ts';
import type { Connection } from './connection.ts';

export type Query = Record<string, string | number | boolean | string[] | undefined>;

export interface Call {
  query?: Query;
  /** Bytes are sent as they are, and anything else as JSON. */
  body?: unknown;
  idempotencyKey?: string;
  retries?: number;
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

const SILENCE_MS = 10 * 60_000;

/** Follows no redirect, which would carry secrets in the body to wherever it points. */
export async function sendOnce({ url, token }: Connection, method: string, path: string, call: Call): Promise<unknown> {
  const target = new URL(url + path);
  for (const [key, value = []] of Object.entries(call.query ?? {})) {
    for (const one of [value].flat()) target.searchParams.append(key, String(one));
  }
  const bytes = call.body instanceof Uint8Array ? call.body : undefined;
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': bytes ? 'application/gzip' : 'application/json',
    ...(call.idempotencyKey && { 'idempotency-key': call.idempotencyKey }),
  };
  const unreachable = ({ code, message }: NodeJS.ErrnoException): never => {
    const advice = 'Check that the service is running, and DRIFTSIEVE_URL.';
    throw new ApiError(`Cannot reach ${url} (${code ?? message}). ${advice}`, code ?? message);
  };
  const response = await exchange(target, { method, headers }, bytes ?? JSON.stringify(call.body)).catch(unreachable);
  const body = await text(response).catch(unreachable);
  const {
    statusCode = 0,
    headers: { 'content-type': type = '' },
  } = response;
  if (statusCode === 204) return null;
  if (statusCode < 300 && type.startsWith('application/json')) return JSON.parse(body);
  throw refusal(url, response, type.startsWith('application/problem+json') ? JSON.parse(body) : {});
}

/** Not `fetch`, which takes longer to load than the rest of a command takes to run. */
async function exchange(target: URL, options: RequestOptions, body?: Uint8Array | string): Promise<IncomingMessage> {
  const { request } = await (target.protocol === 'https:' ? import('node:https') : import('node:http'));
  return new Promise((resolve, reject) => {
    const sent = request(target, { ...options, timeout: SILENCE_MS }, resolve);
    sent
      .on('timeout', () => sent.destroy(new Error('ETIMEDOUT')))
      .on('error', reject)
      .end(body);
  });
}

function refusal(
  url: string,
  response: IncomingMessage,
  problem: { detail?: string; errors?: FieldError[] },
): ApiError {
  const { statusCode: status = 0, headers } = response;
  const moved = headers.location ? ` It redirects to ${headers.location}.` : '';
  const foreign = `${url} answered ${status}, and not as driftsieve does.${moved} Check DRIFTSIEVE_URL and any proxy.`;
  const message = [problem.detail ?? foreign, problem.detail && adviceOn(status, problem.detail)].filter(Boolean);
  return new ApiError(message.join(' '), status, problem.errors, Number(headers['retry-after']) * 1000 || 0);
}

function adviceOn(status: number, detail: string): string | undefined {
  if (status === 401) return 'Check DRIFTSIEVE_TOKEN.';
  if (status !== 404) return undefined;
  const subject = /^There is no (workspace|finding|channel|mute|token|route)\b/.exec(detail)?.[1];
  if (subject === 'route') return 'Check DRIFTSIEVE_URL, and that the service is as new as this command.';
  return subject && `\`driftsieve ${subject === 'finding' ? 'findings' : `${subject} list`}\` shows what there is.`;
}

// One request, tried again where that can help. No failure quotes the address, a header or the reply: each can hold a secret.
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { errorCode } from '../system/files.ts';
import { request as send, whyUnreachable } from '../system/http.ts';
import { asObject } from '../system/json.ts';
import type { PushRequest } from './services.ts';

export interface Patience {
  timeoutMs: number;
  /** The pause before each retry. */
  pausesMs: number[];
}

interface Failure {
  reason: string;
  /** Absent when trying again cannot help. */
  retryAfterMs?: number;
}

/** ntfy gives a sender that has used up its burst one more request every 5 seconds, so a sooner retry is wasted. */
export const PATIENCE: Patience = { timeoutMs: 15_000, pausesMs: [5000, 20_000] };
/** After a longer pause the next reminder is the better retry. */
const MAX_RETRY_AFTER_MS = 60_000;
/** ntfy's code for the daily quota, which comes with status 429 but lasts until midnight UTC. */
const DAILY_QUOTA = 42908;

/** Resolves with why it failed. Undefined when it was delivered, or when the caller no longer wants it. */
export async function post(request: PushRequest, signal: AbortSignal, { timeoutMs, pausesMs }: Patience) {
  for (let tries = 1; !signal.aborted; tries++) {
    const failure = await attempt(request, signal, timeoutMs);
    if (!failure || signal.aborted) break;
    const { reason, retryAfterMs = Number.POSITIVE_INFINITY } = failure;
    const pauseMs = pausesMs[tries - 1];
    if (pauseMs === undefined || retryAfterMs > MAX_RETRY_AFTER_MS) {
      return tries > 1 ? `${reason}, after ${tries} tries` : reason;
    }
    // It rejects only on abort, which the loop sees.
    await delay(Math.max(pauseMs, retryAfterMs), undefined, { signal }).catch(() => {});
  }
  return undefined;
}

/** No redirect is followed, which would hand the text and the headers to a server that nobody configured. */
async function attempt(request: PushRequest, signal: AbortSignal, timeoutMs: number): Promise<Failure | undefined> {
  const deadline = AbortSignal.timeout(timeoutMs);
  try {
    const response = await send(request.url, {
      method: 'POST',
      ...request,
      signal: AbortSignal.any([signal, deadline]),
    });
    // An unread body would hold the connection.
    return await judge(response).finally(() => response.destroy());
  } catch (error) {
    if (deadline.aborted) return { reason: `no answer within ${timeoutMs / 1000} s`, retryAfterMs: 0 };
    if (errorCode(error)?.startsWith('ERR_INVALID_'))
      return { reason: 'the address, the token or a header is not valid' };
    return { reason: `could not reach the server (${whyUnreachable(error)})`, retryAfterMs: 0 };
  }
}

async function judge(response: IncomingMessage): Promise<Failure | undefined> {
  const { statusCode: status = 0, headers } = response;
  if (status >= 200 && status < 300) return undefined;
  const reason = `HTTP ${status} ${process.getBuiltinModule('node:http').STATUS_CODES[status] ?? ''}`.trim();
  if (status < 400) return { reason: `${reason} (redirects are not followed)` };
  if (status === 429 && asObject(await json(response).catch(() => {})).code === DAILY_QUOTA) {
    return { reason: `${reason} (the daily quota is used up)` };
  }
  const canPass = status === 408 || status === 429 || status >= 500;
  return canPass ? { reason, retryAfterMs: retryAfter(headers['retry-after'] ?? '') } : { reason };
}

/** The header is a number of seconds or a date. */
function retryAfter(header: string): number {
  return (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}

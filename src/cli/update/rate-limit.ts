// https://docs.github.com/en/rest/using-the-rest-api/rate-limits-for-the-rest-api
import type { IncomingHttpHeaders } from 'node:http';
import { MINUTE } from '../../core/duration.ts';

interface Refusal {
  status: number;
  headers: IncomingHttpHeaders;
  /** Of the JSON body. */
  message: string;
}

/** Which limit was reached, and when to try again. Undefined for any other refusal. */
export function describeRateLimit({ status, headers, message }: Refusal, now: number): string | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const retryAfterMs = Number(headers['retry-after']) * 1000;
  const isSpent = headers['x-ratelimit-remaining'] === '0';
  if (status === 403 && !isSpent && !retryAfterMs && !/rate limit/i.test(message)) return undefined;
  // The reset is a time by the server's clock, which ours may not agree with.
  const serverNow = Date.parse(headers.date ?? '') || now;
  const resetMs = isSpent ? Number(headers['x-ratelimit-reset']) * 1000 - serverNow : 0;
  const minutes = Math.ceil(Math.max(retryAfterMs || 0, resetMs || 0, MINUTE) / MINUTE);
  const limit = isSpent ? 'hourly rate limit is used up' : 'secondary rate limit was reached';
  return `GitHub's ${limit}. Try again in ${minutes === 1 ? 'a minute' : `${minutes} minutes`}.`;
}

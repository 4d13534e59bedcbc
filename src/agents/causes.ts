// Why a turn failed, as far as a model's API tells it in the same way to every client.
import type { Cause } from '../../matcher/languages/own-words.ts';

const READ_CHARACTERS = 2000;

/** A cause that is known only in general, and the words of a message that make it exact. */
const NARROWER: [Cause[], RegExp, Cause][] = [
  [
    ['unknown', 'refused'],
    /(prompt|input|conversation) (is )?too long|context[ _](window|length|limit)/i,
    'promptTooLong',
  ],
  [['unknown', 'refused'], /too[ _]large/i, 'tooLarge'],
  [['rateLimit'], /usage limit|(hit|reached) your [\w -]{0,20}limit/i, 'usageLimit'],
  [['unknown', 'server'], /unable to connect|connection (error|refused|lost|dropped)|timed out/i, 'connection'],
];

export function causeInMessage(message: string, general: Cause = 'unknown'): Cause {
  const start = message.slice(0, READ_CHARACTERS);
  return NARROWER.find(([causes, words]) => causes.includes(general) && words.test(start))?.[2] ?? general;
}

export function causeOfStatus(status: unknown): Cause | undefined {
  const code = Number(status);
  if (code === 401 || code === 403) return 'signIn';
  if (code === 402) return 'billing';
  if (code === 413) return 'tooLarge';
  if (code === 429) return 'rateLimit';
  return code >= 500 ? 'server' : code >= 400 ? 'refused' : undefined;
}

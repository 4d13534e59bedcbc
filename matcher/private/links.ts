import { looksLikeKey } from './keys.ts';

/**
 * The link with "…" for each part that may let its holder in, though no name says so: a user, a random segment, and a
 * parameter's value unless that is a plain word or a small number.
 */
export function withoutCredentials(link: string): string {
  return link
    .replace(/(?<=:\/\/)[^/]*@/, '…@')
    .replace(/(?<=[?&#;][\w.-]{1,40}=)[^&#;]+/g, (value) => (/^(?:[a-z]{1,12}|\d{1,5})$/.test(value) ? value : '…'))
    .replace(/[\w+=%-]{8,}/g, (run) => (isOpaque(run) ? '…' : run));
}

function isOpaque(run: string): boolean {
  if (looksLikeKey(run) || /[\da-f]{13}|[\da-f]{8}-[\da-f]{4}-/i.test(run)) return true;
  return run.split(/[-_=]/).some((word) => word.length >= 8 && /[A-Z]/.test(word) && /\d[a-z]/i.test(word));
}

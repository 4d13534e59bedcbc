/**
 * Tells texts apart without storing them, since a command or prompt may hold a secret.
 * Two 32-bit multiplicative hashes and the length: loading `node:crypto` would cost each hook milliseconds.
 */
export function fingerprint(text: string): string {
  let first = 0x811c9dc5;
  let second = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    first = Math.imul(first ^ code, 0x01000193);
    second = Math.imul(second ^ (second >>> 15) ^ code, 0x85ebca6b);
  }
  return [first >>> 0, second >>> 0, text.length].map((part) => part.toString(36)).join('-');
}

/** More than a reply can hold. */
const MAX_WORDS_LENGTH = 30_000;
/** The invisible characters are listed, because a Unicode property takes the hook half a millisecond to compile. */
const CLIENTS_OWN = /<\/?pasted_content[^<>]{0,200}>|[\ufe00-\ufe0f]|[\s\xad\u200b-\u200f\u202a-\u202e\u2060-\u206f]/g;

/** The same for a text as it was sent and as its client passes it on: respaced, cleaned, or marked as a paste. */
export const wordsPrint = (text: string) =>
  fingerprint(text.slice(0, MAX_WORDS_LENGTH).replace(CLIENTS_OWN, '').normalize());

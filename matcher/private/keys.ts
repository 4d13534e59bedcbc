// Secrets that are known by their shape alone.
import { HIDDEN, type Span } from './spans.ts';

const KEY_PREFIX =
  /(?:^|[^a-zA-Z\d])(?:[spr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|whsec_|AKIA|ASIA|AIza|eyJ)([\w.-]{8})/;

const RUN = /[\w+/.~-]{11,}={0,2}/g;
const ARMOURED_KEY = /-----BEGIN[\s\S]*?(?:-----END[A-Z ]{0,40}-{0,5}|$)/g;
/** The password in `user:password@host`, up to the last `@` since it may hold one. `@sha256` is no host. */
const PASSWORD_IN_ADDRESS =
  /:(?<=(?:\w|\/\/):)(?<!mailto:|npm:)(?!\/\/)([^\s:/"'`][^\s/"'`]{0,200})@(?!sha\d|[\d^~.]+\s)[\w[]/dg;
/** Words which show that the hexadecimal after them is a commit's id or a digest, and not a key. */
const BEFORE_HASH = /\b(?:git|github|commits?|sha\d*|md5|hash|digest|checksum|revert|head)\b/i;
const HASH_REACH = 100;

export function shapedSecrets(text: string): Span[] {
  const spansOf = (pattern: RegExp, cue = '') =>
    text.includes(cue)
      ? Array.from(
          text.matchAll(pattern),
          (found): Span => found.indices?.[1] ?? [found.index, found.index + found[0].length],
        )
      : [];
  return [
    ...spansOf(ARMOURED_KEY, '-----BEGIN'),
    ...spansOf(PASSWORD_IN_ADDRESS, '@').filter(([start]) => !text.startsWith(HIDDEN, start)),
    ...spansOf(RUN).flatMap((run) => partsOf(text, run).filter((part) => isKey(text, part))),
  ];
}

/** A path is judged a folder at a time. Base64 has slashes too, but no plain words between them. */
function partsOf(text: string, [start, end]: Span): Span[] {
  const run = text.slice(start, end);
  const isPath = run.includes('/') && /^~|\.|(?:^|\/)(?:[A-Z]?[a-z]{3,}|v\d)(?:\/|$)/.test(run);
  if (!isPath) return [[start, run.endsWith('.') ? end - 1 : end]];
  return Array.from(run.matchAll(/[^/]{11,}/g), ({ index, 0: part }) => [start + index, start + index + part.length]);
}

function isKey(text: string, [start, end]: Span): boolean {
  const word = text.slice(start, end);
  // A time stamp or a row of filler such as "xxxx" can look random, but is no key.
  if (/^\d{4}-\d\d-\d\dT/.test(word) || new Set(word).size < 4) return false;
  if (!/^(?:0x)?[\da-f.-]+$/i.test(word) || /^\d+$/.test(word)) return looksLikeKey(word);
  return /[\da-f]{32}/i.test(word) && !BEFORE_HASH.test(text.slice(Math.max(0, start - HASH_REACH), start));
}

/** A vendor's key, or a run of characters that no one would choose as a name. */
export function looksLikeKey(word: string): boolean {
  if (word.length < 11) return false;
  if (KEY_PREFIX.test(word) && /[\dA-Z]/.test(word)) return true;
  if (/^[^:@]+:[^:@]+@./.test(word)) return true;
  return (word.match(/[a-zA-Z\d+]{16,}/g) ?? []).some(isRandom) || isRandomWithSeparators(word);
}

/** Judges a Base64 word whole, because its slashes, dashes and underscores split it into runs too short to judge. */
function isRandomWithSeparators(word: string): boolean {
  return word.length >= 24 && /^[\w+/=-]+$/.test(word) && /[A-Z]/.test(word) && /\d/.test(word) && isRandom(word);
}

/** Names in camel case are made of words. Keys change between digits and cases every few characters. */
function isRandom(run: string): boolean {
  const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  return run.length / pieces.length < 3.5 || pieces.some((piece) => piece.length >= 24 || /^\d{13}/.test(piece));
}

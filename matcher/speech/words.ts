import { looksLikeKey } from '../private/keys.ts';
import { HIDDEN } from '../private/spans.ts';

/** Stops at Chinese, Japanese and Korean, whose words touch a URL or path with no space between. */
const WORD = /[!-~\u00c0-\u058f]+/g;
const OPENERS = '([{<"\'`_';
const CLOSERS = ')]}>"\'`_.,;:!?';
const MAX_PATH_CHARS = 24;
const MAX_WORD_CHARS = 80;

/** Replaces each word that means nothing to a listener, or that must not be overheard. */
export function simplifyWords(line: string): string {
  return line.replace(WORD, (word) => {
    let start = 0;
    let end = word.length;
    while (start < end && OPENERS.includes(word.charAt(start))) start++;
    while (end > start && CLOSERS.includes(word.charAt(end - 1))) end--;
    const core = simplify(word.slice(start, end).replaceAll('`', ''));
    return punctuation(word.slice(0, start)) + core + punctuation(word.slice(end));
  });
}

function punctuation(marks: string): string {
  return marks.replace(/[`_<>]/g, '').slice(0, 4);
}

function simplify(word: string): string {
  // Plain words leave here, so that an ordinary question compiles none of the patterns below.
  if (word.length < 7 || (word.length < 16 && !/[\d./\\:@_-]/.test(word))) return word;
  if (/:\/\/|^www\.|^git@|^[a-z\d.-]+\.(?:com|org|net|io|dev|ai|app)\//i.test(word)) return 'a link';
  if (isHash(word)) return 'a hash';
  if (looksLikeKey(word)) return /\/[^/]+\.[a-z]{1,5}$/.test(word) ? simplify(lastSegment(word)) : HIDDEN;
  if (isLongPath(word)) return simplify(lastSegment(word));
  return word.length > MAX_WORD_CHARS ? 'a long name' : word;
}

/** Commit ids, their ranges, digests and UUIDs. A number, or a word such as "defaced", is none of these. */
function isHash(word: string): boolean {
  const digits = word.replace(/^(?:sha\d+:|0x|[#@])/, '');
  return /^[\da-f]{7}[\da-f.-]*$/i.test(digits) && /\d/.test(digits) && /[a-f]/i.test(digits);
}

function isLongPath(word: string): boolean {
  const segments = word.split(/[/\\]/);
  if (segments.length === 1) return false;
  if (/^(?:[/~.]|[A-Z]:\\)/.test(word)) return segments.length > 2 || word.length > MAX_PATH_CHARS;
  // Without a root or an extension it may be "yes/no/later" or a branch.
  return word.includes('.') ? segments.length > 2 || word.length > MAX_PATH_CHARS : segments.length > 3;
}

function lastSegment(path: string): string {
  return path.split(/[/\\]/).findLast(Boolean) ?? '';
}

import { languageOf } from '../languages/language-of.ts';
import { fillersOf, withOwnSecrets } from '../private/fillers.ts';
import { looksLikeKey } from '../private/keys.ts';
import { HIDDEN } from '../private/spans.ts';
import { type Kind, namesApart } from './apart.ts';

/** Stops at Chinese, Japanese and Korean, whose words touch a URL or path with no space between. */
const WORD = /[!-~\u00c0-\u058f]+/g;
const OPENERS = '([{<"\'`_';
const CLOSERS = ')]}>"\'`_.,;:!?';
const MAX_PATH_CHARS = 24;
const MAX_WORD_CHARS = 80;
/** Three or more, as in "WEB-12, WEB-15 and WEB-31". */
const TICKETS =
  /(?:\b[A-Z]{1,10}-\d{1,6}|#\d{3,6})\b(?:(?:, ?|[、，/ ]|,? \S{1,3} |[と和])(?:[A-Z]{1,10}-\d{1,6}|#\d{3,6})\b){2,}/g;

/**
 * Replaces each word that means nothing to a listener, or that must not be overheard. The lines are said together, so
 * no two things in them get the same name.
 */
export function simplifyWords(lines: readonly string[], language?: string): string[] {
  const whole = lines.join(' ');
  const kinds = new Map<string, Kind>();
  let own = language;
  const fillers = () => {
    own ??= languageOf(whole);
    return fillersOf(own);
  };
  const simplify = (word: string, names?: Map<string, string>): string => {
    const kind = kindOf(word);
    if (!kind) return word.length > MAX_WORD_CHARS ? fillers().longName : word;
    if (kind === 'secret') return fillers().secret;
    kinds.set(word, kind);
    const name = names?.get(word);
    if (kind === 'link') return name ?? ownName(word) ?? fillers().link;
    if (kind === 'hash') return name ?? fillers().hash;
    return (name ?? lastSegment(word)).replace(/[^/]+/g, (part) => simplify(part));
  };
  const say = (names?: Map<string, string>) =>
    lines.map((line) => {
      const said = mapWords(line, (word) => simplify(word, names), punctuation);
      return /[-#]\d/.test(said) ? said.replace(TICKETS, (run) => firstTicket(run, fillers().andOthers)) : said;
    });
  const said = say();
  const apart = kinds.size > 1 ? say(namesApart(kinds, whole)) : said;
  if (!whole.includes(HIDDEN)) return apart;
  own ??= languageOf(whole);
  return apart.map((line) => withOwnSecrets(line, own));
}

/** Shortens only links and long paths, for words that were chosen to be heard. */
export function shortenAddresses(line: string): string {
  if (!line.includes('/')) return line;
  const isAddress = (word: string) => word.includes('/') && ['link', 'path'].includes(kindOf(word) ?? '');
  const addresses = [...new Set(line.match(WORD))].filter((word) => isAddress(mapWords(word, String, () => '')));
  if (addresses.length === 0) return line;
  const said = simplifyWords(addresses, languageOf(line));
  const names = new Map(addresses.map((word, index) => [word, said[index]]));
  return line.replace(WORD, (word) => names.get(word) ?? word);
}

/** Maps each word without its backticks, and apart from it the marks on either side. */
export function mapWords(line: string, map: (word: string) => string, mapMarks: (marks: string) => string): string {
  return line.replace(WORD, (word) => {
    let start = 0;
    let end = word.length;
    while (start < end && OPENERS.includes(word.charAt(start))) start++;
    while (end > start && CLOSERS.includes(word.charAt(end - 1))) end--;
    const core = map(word.slice(start, end).replaceAll('`', ''));
    return end - start === word.length ? core : mapMarks(word.slice(0, start)) + core + mapMarks(word.slice(end));
  });
}

function punctuation(marks: string): string {
  return marks.replace(/[`_<>]/g, '').slice(0, 4);
}

/** Undefined for a word that can be said as it is. */
export function kindOf(word: string): Kind | 'secret' | undefined {
  // Plain words leave here, so that an ordinary question compiles none of the patterns below.
  if (word.length < 7 || (word.length < 16 && !/[\d./\\:@_-]/.test(word))) return undefined;
  if (/:\/\/|^www\.|^git@|^[a-z\d.-]+\.(?:com|org|net|io|dev|ai|app)\//i.test(word)) return 'link';
  if (isHash(word)) return 'hash';
  if (looksLikeKey(word)) return /\/[^/]+\.[a-z]{1,5}$/.test(word) ? 'path' : 'secret';
  return isLongPath(word) ? 'path' : undefined;
}

/** A pull request or an issue goes by its number, and a local server by its port. */
function ownName(link: string): string | undefined {
  const [, what, number] = /\/(pull|issue|merge_request)s?\/(\d{1,6})(?:[/#]|$)/.exec(link) ?? [];
  return what
    ? `${what.replace('_', ' ')} ${number}`
    : /^https?:\/\/(localhost(?::\d{1,5})?)(?![\w.@-]|:\S*@)/.exec(link)?.[1];
}

function firstTicket(run: string, andOthers: string): string {
  return `${/^\D+\d+/.exec(run)?.[0]} ${andOthers}`;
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

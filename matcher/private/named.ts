// Secrets that a name announces: "TOKEN=…", "--password …", "the password for admin is …", "密码是…".
// The search reads a bounded distance from each name and resumes after each secret, which keeps the time linear.
import { HIDDEN, matchAt, type Span } from './spans.ts';
import { spanOf, type Value, valueAt } from './value.ts';
import { namesFor, patternOf } from './vocabulary.ts';

interface Name {
  kind: 'phrase' | 'password' | 'token';
  text: string;
  start: number;
  end: number;
}

/** How many words may stand between a name and its value. */
const MAX_GAP_WORDS = 7;
/** The rest of a name such as SECRET_KEY_BASE, and the quote or emphasis that closes it. */
const NAME_END = /(?:_\w{1,40}|\d{1,2})?(?:\\?["'`\]]|\*{1,2}){0,2}/y;
/** Endings of names that describe a secret and do not hold it, such as DB_PASSWORD_FILE. */
const ABOUT_SECRET = /_(?:file|path|dir|url|uri|id|name|type|limit|count|length|ttl|expiry|env|enabled)\b/i;
const ASSIGNMENT = /[ \t\u00a0\u202f]{0,8}(?::=|=>|[:=：＝](?![:=/]))\*{0,2}\s{0,8}(?:\*{1,2}(?=[^\s*]))?/y;
const SPACES = /[ \t\u00a0]{0,8}(?:\*{1,2}(?=[^\s*]))?/y;
const DENSE_WORDS = /[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]{1,12}[：:、]?/y;
const MORE_WORDS = /(?: [^\s.,;?]{1,20}){0,23}/y;
const MORE_GROUPS = /(?:,? (?:and |or )?(?=[a-z-]{0,20}\d)[a-z\d-]{3,20}\b){0,15}/iy;
/** Words that only delay the value: "the password is now …". */
const FILLER = /^(?:now|still|just|currently|set|jetzt|nun|ahora|maintenant|ora|agora|teraz|теперь|тепер)$/i;
/** A value that comes before its name: "use hunter2 as the password". */
const VALUE_BEFORE =
  /(?<=(?:^|\s)(\S{4,80}) (?:as|is|als|ist|como|comme|come|jako|как|як|làm) (?:[^\s.?!]{1,12} ){0,2})/diy;

export function namedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  // İ is the one letter that gets longer in lower case, which would shift every position after it.
  const lower = text.replaceAll('İ', 'i').toLowerCase();
  const names = namesFor(lower);
  if (!names) return spans;
  names.lastIndex = 0;
  for (let found = names.exec(lower); found; found = names.exec(lower)) {
    const kind = found[1] ? 'phrase' : found[2] ? 'password' : 'token';
    const [start, end] = [found.index, names.lastIndex];
    const name: Name = { kind, text: text.slice(start, end), start, end };
    if (!isWholeName(text, name)) continue;
    const value = valueAfter(text, name);
    const span = value ? withRest(text, name, value) : spanBefore(text, name);
    if (!span) continue;
    spans.push(span);
    names.lastIndex = Math.max(name.end, span[1]);
  }
  return spans;
}

/** Whether the text speaks of a password, so that a bare word near it may be one. */
export function namesPassword(text: string): boolean {
  const lower = text.replaceAll('İ', 'i').toLowerCase();
  const names = namesFor(lower);
  if (!names) return false;
  names.lastIndex = 0;
  return [...lower.matchAll(names)].some(
    ({ 0: name, 2: password, index: start }) =>
      password && isWholeName(text, { kind: 'password', text: name, start, end: start + name.length }),
  );
}

const isCased = (char: string) => char.toLowerCase() !== char.toUpperCase();

/** A long name may end a compound, as in PGPASSWORD. A short one is too often the end of another word. */
function isWholeName(text: string, { text: name, start, end }: Name): boolean {
  if (!isCased(name.slice(-1))) return true;
  return !isCased(text.charAt(end)) && (name.length > 4 || !isCased(text.charAt(start - 1)));
}

function valueAfter(text: string, name: Name): Value | undefined {
  const ending = matchAt(NAME_END, text, name.end) ?? '';
  if (ABOUT_SECRET.test(ending)) return undefined;
  const end = name.end + ending.length;
  const joint = matchAt(ASSIGNMENT, text, end);
  if (joint) return assignedValue(text, name, joint, end + joint.length);
  if (text.startsWith(HIDDEN, name.end - HIDDEN.length)) return undefined;
  const isFlag = /(?:^|[\s`])--?[\w-]*$/.test(text.slice(Math.max(0, name.start - 24), name.start));
  if (!isFlag) return valueInProse(text, name, end);
  const value = text[end] === ' ' && !'-<>|&'.includes(text.charAt(end + 1)) ? valueAt(text, end + 1) : undefined;
  return value && !patternOf('remark').test(value.text) ? value : undefined;
}

/** After `=` anything is a secret, however harmless it looks. A colon is prose too: "token: expected a string". */
function assignedValue(text: string, name: Name, joint: string, at: number): Value | undefined {
  const value = valueAt(text, at);
  if (!value || /^(?:bearer|basic|true|false|null|none)$/i.test(value.text) || /^=\s/.test(joint)) return undefined;
  if (joint.includes('=') || value.quote) return value;
  if (name.kind !== 'token' && isLastWord(text, value) && value.text.length > 4) return value;
  return patternOf('remark').test(value.text) ? undefined : value;
}

const isLastWord = (text: string, { end }: Value) => /^(?:[\n.,;?]|$)/.test(text.charAt(end));

/** Walks along the clause, past the secret's owner, to the word after "is". */
function valueInProse(text: string, name: Name, from: number): Value | undefined {
  let at = from;
  let link: string | undefined;
  let hasOwner = false;
  for (let gap = 0; gap <= MAX_GAP_WORDS; gap++) {
    const spaces = matchAt(SPACES, text, at) ?? '';
    at += spaces.length;
    const dense = matchAt(DENSE_WORDS, text, at);
    if (dense) {
      at += dense.length;
      link = /[：:]$/.test(dense) ? ':' : patternOf('denseLink').exec(dense.replace('、', ''))?.[0];
      continue;
    }
    const sign = matchAt(/(?:[-=]>|[-–—→=|](?= )|[:：])/y, text, at);
    const value = sign ? undefined : valueAt(text, at);
    const word = sign ?? value?.text;
    if (!word || (at === from && !sign && isCased(name.text.slice(-1)))) return undefined;
    if (value && (gap === 0 || link) && isSecret(text, name, value, link)) return value;
    const isOwner = gap === 0 && (patternOf('owner').test(word) || word[0] === '(');
    hasOwner ||= isOwner;
    if (patternOf('link').test(word)) link = sign ?? word;
    else if (!FILLER.test(word)) {
      if (!hasOwner) return undefined;
      link = undefined;
    }
    at = value?.end ?? at + word.length;
    if (text[at] === ')') at++;
  }
  return undefined;
}

/** In prose ("the password is wrong", "basic UTF-8") the next word is usually just a word. */
function isSecret(text: string, name: Name, value: Value, link: string | undefined): boolean {
  if (/^basic$/i.test(name.text)) return value.text.length >= 12 && /^[\w+/=]*[a-z][A-Z][\w+/=]*$/.test(value.text);
  if (isCodeOrPlace(value.text) || /^--?[a-z]+(?:=|$)/.test(value.text)) return false;
  if (
    isUnwordlike(value.text, name) ||
    (/^\d{3}$/.test(value.text) && /^ \d{3}/.test(text.slice(value.end, value.end + 4)))
  )
    return true;
  // A plain word after `|` is no secret, because it may be the heading of the column beside "Password".
  if (link === '|') return false;
  if (name.kind === 'token') return value.quote !== undefined && value.quote !== '`';
  if (value.quote) return link !== undefined || !/^pin$/i.test(name.text);
  if (!link || value.text.length < 4 || FILLER.test(value.text) || patternOf('remark').test(value.text)) return false;
  if (patternOf('link').test(value.text) || /^(?:pin|pwd)$/.test(name.text)) return false;
  // "To" may lead to an owner ("the password to production is…"), so the word after it must end the clause.
  return !patternOf('owner').test(link) || isLastWord(text, value);
}

/** A path, a file, a call, a variable's name, a version or a date. */
function isCodeOrPlace(word: string): boolean {
  return /^(?:~|\.{0,2})\/|^\.[a-z]|:\/\/|^[\w./-]+\.[a-z]{2,4}(?::\d+)?$|\w\(|^[A-Z]+(?:_[A-Z\d]+)+$|^v?\d+\.\d|^\d{4}-\d\d-\d\d$/.test(
    word,
  );
}

function isUnwordlike(word: string, { kind }: Name): boolean {
  if (word.length < 4 || (/^\d+[-_]?[a-z]{1,5}$|^#\d+$|^\d{1,3}(?:,\d{3})+$/i.test(word) && kind === 'token'))
    return false;
  return /[\d@#$%^&]/.test(word) && !/\s/.test(word);
}

/** Extends a secret over the further words of a passphrase, or the further digit groups of a code. */
function withRest(text: string, { kind }: Name, value: Value): Span {
  const [start, end] = spanOf(text, value);
  if (value.quote) return [start, end];
  const more = kind === 'phrase' ? MORE_WORDS : /\d/.test(value.text) ? MORE_GROUPS : undefined;
  return [start, end + ((more && matchAt(more, text, end))?.length ?? 0)];
}

function spanBefore(text: string, name: Name): Span | undefined {
  if (name.kind === 'token' || /^pin$/.test(name.text)) return undefined;
  VALUE_BEFORE.lastIndex = name.start;
  const [start] = VALUE_BEFORE.exec(text)?.indices?.[1] ?? [];
  const value = start === undefined ? undefined : valueAt(text, start);
  if (!value || isCodeOrPlace(value.text)) return undefined;
  return value.quote || isUnwordlike(value.text, name) ? [value.start, value.end] : undefined;
}

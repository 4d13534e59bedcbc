// An agent's text as it is read in passing, in a notification, a push or a list.
import { looksLikeKey } from './private/keys.ts';
import { withoutCredentials } from './private/links.ts';
import { HIDDEN } from './private/spans.ts';
import { forOthers, hideAnnouncedSecrets } from './private.ts';
import { LINK, plainLine, proseLines } from './speech/markdown.ts';
import { kindOf, mapWords } from './speech/words.ts';
import { cutAtWord } from './speech.ts';

const MAX_WORD_CHARS = 200;
const COMMIT_DIGITS = 7;

/** Text on one line, cut at a word. Paths, links and code in a sentence stay. Code blocks, emphasis and secrets go. */
export function toWritten(text: string, maxChars = Number.POSITIVE_INFINITY): string {
  let written = '';
  for (const line of proseLines(text)) {
    const shown = showSafe(safeLine(line));
    if (shown) written += written ? ` ${shown}` : shown;
    if (written.length > maxChars) break;
  }
  return cutAtWord(written, maxChars);
}

/** A sentence without its emphasis, and without the secrets that their neighbours betray. It may then be cut at a word. */
export function toSafe(sentence: string): string {
  return Array.from(proseLines(sentence), safeLine).join(' ');
}

function safeLine(line: string): string {
  // Markup can part a secret from its name, so a line that holds one loses all of its markup.
  const plain = plainLine(line);
  const hidden = hideAnnouncedSecrets(plain);
  if (hidden !== plain) return hidden;
  return /[*~]/.test(line)
    ? line.replace(/`[^`]*`|\*\*+|~~|(?<![^\s(])\*(?=\w)|(?<=\w)\*(?![^\s).,:?!])/g, keepCode)
    : line;
}

const keepCode = (found: string) => (found[0] === '`' ? found : '');

/** The written form of what `toSafe` gave. */
export function showSafe(safe: string): string {
  const line = safe.includes('](') ? safe.replace(LINK, showLink) : safe;
  const shown = mapWords(forOthers(line), showWord, (marks) => marks.replaceAll('`', ''));
  return shown.replace(/\s+/g, ' ').trim();
}

function showLink(whole: string, label: string): string {
  const target = whole.slice(whole.lastIndexOf('](') + 2, -1);
  return target.includes('://') && target !== label ? `${label} (${target})` : label;
}

/** Whatever speech keeps back as a possible key is kept back here too. */
function showWord(word: string): string {
  const kind = kindOf(word);
  if (kind === 'link') return cutWord(withoutCredentials(word));
  if (kind === 'hash') return word.replace(/[\da-f][\da-f-]{12,}/gi, (digits) => `${digits.slice(0, COMMIT_DIGITS)}…`);
  if (kind === 'secret') return HIDDEN;
  return cutWord(kind === 'path' ? word.replace(/[^/\\]+/g, (part) => (looksLikeKey(part) ? '…' : part)) : word);
}

const cutWord = (word: string) => (word.length > MAX_WORD_CHARS ? `${word.slice(0, MAX_WORD_CHARS)}…` : word);

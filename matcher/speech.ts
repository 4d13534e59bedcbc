import { MAX_SPOKEN_CHARS } from './limits.ts';
import { hideAnnouncedSecrets } from './private.ts';
import { plainLine, proseLines } from './speech/markdown.ts';
import { simplifyWords } from './speech/words.ts';

/** Long paths and links shrink when they are said, so more is read than can be said. */
const READ_PER_SAID = 10;
/** macOS's `say` reads `[[…]]` as a command. Brackets are removed last, since removing other marks can join two. */
const DOUBLE_BRACKETS = /\[{2,}|\]{2,}/g;

/**
 * Text fit for the ear, on one line and cut at a word: no markdown, code block, URL, hash, long path, emoji or control
 * character, and nothing that looks like a key, token or password. Takes time linear in the text.
 */
export function toSpeech(text: string, maxChars = MAX_SPOKEN_CHARS): string {
  const lines: string[] = [];
  let length = 0;
  for (const line of proseLines(text)) {
    const hidden = hideAnnouncedSecrets(plainLine(line));
    lines.push(hidden);
    length += hidden.length;
    if (length > READ_PER_SAID * maxChars + MAX_SPOKEN_CHARS) break;
  }
  return cutAtWord(sayPlain(lines).filter(Boolean).join(' '), maxChars);
}

/** The spoken form of lines that `toSafe` gave, and that are said together. */
export function saySafe(lines: readonly string[], language?: string): string[] {
  return sayPlain(lines.map(plainLine), language);
}

function sayPlain(lines: readonly string[], language?: string): string[] {
  const unpiped = lines.map((line) => line.replaceAll('|', ' '));
  return simplifyWords(unpiped, language).map((line) => line.replace(DOUBLE_BRACKETS, ' ').replace(/\s+/g, ' ').trim());
}

export function cutAtWord(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const space = text.lastIndexOf(' ', maxChars);
  // Chinese and Japanese may have no space anywhere near the limit.
  const unspaced = space === -1 || text.charCodeAt(maxChars) >= 0x2e80;
  return unspaced ? text.slice(0, maxChars).replace(/ ?[\ud800-\udbff]?$/, '') : text.slice(0, space);
}

import { MAX_SPOKEN_CHARS } from './limits.ts';
import { hideAnnouncedSecrets } from './private.ts';
import { plainLines } from './speech/markdown.ts';
import { simplifyWords } from './speech/words.ts';

/** macOS's `say` reads `[[…]]` as a command. Brackets are removed last, since removing other marks can join two. */
const DOUBLE_BRACKETS = /\[{2,}|\]{2,}/g;

/**
 * Text fit for the ear, on one line and cut at a word: no markdown, code block, URL, hash, long path, emoji or control
 * character, and nothing that looks like a key, token or password. Takes time linear in the text.
 */
export function toSpeech(text: string, maxChars = MAX_SPOKEN_CHARS): string {
  const lines: string[] = [];
  let length = -1;
  for (const line of plainLines(text)) {
    const spoken = simplifyWords(hideAnnouncedSecrets(line).replaceAll('|', ' '))
      .replace(DOUBLE_BRACKETS, ' ')
      .replace(/\s+/g, ' ')
      .trim();
    if (!spoken) continue;
    lines.push(spoken);
    length += spoken.length + 1;
    if (length > maxChars) break;
  }
  return cutAtWord(lines.join(' '), maxChars);
}

function cutAtWord(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const space = text.lastIndexOf(' ', maxChars);
  // Chinese and Japanese may have no space anywhere near the limit.
  const unspaced = space === -1 || text.charCodeAt(maxChars) >= 0x2e80;
  return unspaced ? text.slice(0, maxChars).replace(/ ?[\ud800-\udbff]?$/, '') : text.slice(0, space);
}

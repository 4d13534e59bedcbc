import { TERMINAL_ESCAPE } from '../../matcher/speech/markdown.ts';

export const MAX_NOTE_LENGTH = 1000;

/** Text as it stands in a nudge file and is spoken: one line, with no colour codes or control characters. */
export function oneLine(text: string): string {
  const plain = text.includes('\x1b') ? text.replace(TERMINAL_ESCAPE, '') : text;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is removed
  const line = plain.replace(/[\s\0-\x1f\x7f-\x9f]+/g, ' ').trim();
  return line.length > MAX_NOTE_LENGTH
    ? line.slice(0, MAX_NOTE_LENGTH).replace(/ \S{0,40}$|[\ud800-\udbff]$/, '')
    : line;
}

/** `say` runs what stands in double brackets as a command, and espeak-ng reads it as phonemes. */
export function speakable(line: string): string {
  return line
    .replace(/\p{Cc}/gu, ' ')
    .replace(/[\p{Bidi_Control}\u00ad\u200b\u2060\ufeff]/gu, '')
    .replace(/\[{2,}|\]{2,}/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

const START_UP_MS = 10_000;
/** The time allowed for a character, which is about twice what the default voices take. */
const PER_CHARACTER_MS = 150;

export function speechDeadlineMs(text: string): number {
  return START_UP_MS + text.length * PER_CHARACTER_MS;
}

// A title as words, in scripts with and without spaces.
import { isJoining } from './joining-words.ts';

export interface Word {
  /** Its place in the title, without the punctuation around it. */
  start: number;
  end: number;
  sound: string;
  /** How long it takes to say, where an ordinary word takes `WORD_LENGTH`. */
  length: number;
  /** It says something of the task, so a name may begin or end with it. */
  isTelling: boolean;
}

/** A word of more letters than this counts by its letters. */
export const WORD_LENGTH = 15;
const IDEOGRAPH_LENGTH = 5;
const KANA_LENGTH = 3;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const WITHOUT_PUNCTUATION = /[\p{L}\p{N}.](?:\S*[\p{L}\p{M}\p{N}+#%])?/gu;
/** The dictionary splits the terms that it lacks: a compound into its characters, and a loanword anywhere. */
const ONE_TERM = /^(?:\p{sc=Han}{2}|[\p{sc=Katakana}ー]+)$/u;

let segmenter: Intl.Segmenter | undefined;

/** Equal for texts that differ only in what is not heard, such as case and punctuation. */
export function soundOf(text: string): string {
  const folded = text.normalize('NFKC').toLowerCase();
  return folded.replace(/(?<=\d)[^\p{L}\p{N}]+(?=\d)|[^\p{L}\p{M}\p{N}+#]+/gu, gapOf) || folded.trim();
}

/** "1.2" does not sound like "12". */
const gapOf = (gap: string, at: number, text: string) =>
  /^\d\d$/.test(`${text[at - 1]}${text[at + gap.length]}`) ? ' ' : '';

export function wordsOf(title: string): Word[] {
  const spans = [...title.matchAll(WITHOUT_PUNCTUATION)].flatMap(({ 0: text, index }) =>
    UNSPACED.test(text) ? segmentsOf(text, index) : { text, start: index },
  );
  return spans.map(({ text, start }, index) => ({
    start,
    end: start + text.length,
    sound: soundOf(text),
    length: lengthOf(text),
    isTelling: !isJoining(text, { isFirst: index === 0, isLast: index === spans.length - 1 }),
  }));
}

function lengthOf(word: string): number {
  if (!UNSPACED.test(word)) return Math.max(WORD_LENGTH, word.length);
  return word.length * (/\p{sc=Han}/u.test(word) ? IDEOGRAPH_LENGTH : KANA_LENGTH);
}

function segmentsOf(run: string, offset: number) {
  segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
  const joins = (text: string) => isJoining(text, { isFirst: false, isLast: false });
  const spans: { text: string; start: number }[] = [];
  for (const { segment, index } of segmenter.segment(run)) {
    const last = spans.at(-1);
    if (last && ONE_TERM.test(last.text + segment) && !joins(last.text) && !joins(segment)) last.text += segment;
    else spans.push({ text: segment, start: offset + index });
  }
  return spans;
}

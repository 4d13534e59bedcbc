// One line of a diff, in the stretches that are drawn differently.
import { compare } from './compare.ts';
import { counted, type DiffLine } from './rows.ts';

export interface DiffSpan {
  text: string;
  /** `blank` is spaces or tabs that must be seen. `folded` is the middle of a long stretch that does not change. */
  is: 'text' | 'blank' | 'folded';
  isChanged?: boolean;
}

const WORD = /[\p{L}\p{N}\p{M}_]+|[ \t]+|./gsu;
const MAX_WORD_EDITS = 60;
/** In a longer line, only what lies between the first change and the last is marked. */
const MAX_WORDED_LENGTH = 10_000;
/** Two lines with less than this share in common are not versions of one line. */
const MIN_KEPT = 0.4;
const FOLD_OVER = 600;
const KEPT_AT_FOLD = 80;

export const foldedLabel = ({ text }: DiffSpan) => counted(text.length, 'unchanged character');

/** The nearest position that is not inside a character. */
export const between = (text: string, index: number) => index - Number(/[\udc00-\udfff]/.test(text.charAt(index)));

export function spansOf(line: DiffLine): DiffSpan[] {
  if (line.is === 'same') return folded(line.text);
  const end = line.text.trimEnd().length;
  let passed = 0;
  const spans = changedWords(line)?.flatMap((span) => (span.isChanged ? span : folded(span.text)));
  return (spans ?? [{ is: 'text', text: line.text } as DiffSpan]).flatMap((span) => {
    const start = passed;
    passed += span.text.length;
    if (span.is === 'folded') return span;
    // Spaces show at the line's end, and where a change has nothing else or begins or ends with them.
    const from = span.isChanged ? span.text.length - span.text.trimStart().length : 0;
    const to = Math.max(from, span.isChanged ? span.text.trimEnd().length : end - start);
    const parts = [span.text.slice(0, from), span.text.slice(from, to), span.text.slice(to)];
    return parts.flatMap((text, index): DiffSpan[] =>
      text ? [{ ...span, text, is: index === 1 ? 'text' : 'blank' }] : [],
    );
  });
}

function changedWords({ is, text, other }: DiffLine): DiffSpan[] | undefined {
  if (other === undefined) return undefined;
  const [before, after] = is === 'removed' ? [text, other] : [other, text];
  const isLong = Math.max(before.length, after.length) > MAX_WORDED_LENGTH;
  const runs = isLong
    ? compare(inThree(before, after), inThree(after, before))
    : compare(before.match(WORD) ?? [], after.match(WORD) ?? [], MAX_WORD_EDITS);
  const weight = (part: string) => part.trim().length;
  const kept = runs.reduce((sum, run) => sum + (run.is === 'same' ? weight(run.text) : 0), 0);
  if (kept < MIN_KEPT * Math.min(weight(before), weight(after))) return undefined;
  return runs
    .filter((run) => run.is === 'same' || run.is === is)
    .map((run) => ({ is: 'text', text: run.text, isChanged: run.is === is }));
}

/** The start that it shares with the other, its own middle, and the end that they share. */
function inThree(text: string, other: string): string[] {
  const shorter = Math.min(text.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shorter && text[head] === other[head]) head++;
  while (head + tail < shorter && text.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const [from, to] = [between(text, head), between(text, text.length - tail + 1)];
  return [text.slice(0, from), text.slice(from, to), text.slice(to)];
}

function folded(text: string): DiffSpan[] {
  if (text.length <= FOLD_OVER) return [{ is: 'text', text }];
  const [from, to] = [between(text, KEPT_AT_FOLD), between(text, text.length - KEPT_AT_FOLD)];
  return [
    { is: 'text', text: text.slice(0, from) },
    { is: 'folded', text: text.slice(from, to) },
    { is: 'text', text: text.slice(to) },
  ];
}

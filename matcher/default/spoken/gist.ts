// Finds the part of a long sentence that says something, so that cutting it does not leave only the run-up.
import { brief, isClosed, lengthOf } from './brief.ts';
import { tellingWords } from './lack.ts';
import { type Passage, spaced } from './passage.ts';

/** A shorter start is a tag, such as "Suggested fix", and costs little to keep. */
const TAG_LENGTH = 26;
/** A start with more telling words is a statement of its own. */
const ANNOUNCING_WORDS = 4;

/** The sentence within that length. One that is too long starts at its advice, or else after its announcement. */
export function gist(passage: Passage, index: number, room: number): string {
  const safe = passage.safe(index);
  if (lengthOf(safe) <= room) return brief(safe, room);
  const breaks = Array.from(safe.matchAll(/: |：| [–—] (?:and |but |so )?|; /g), ({ 0: mark, index: at }) => ({
    mark,
    head: safe.slice(0, at),
    rest: safe.slice(at + mark.length),
  })).filter(({ head, rest }) => isClosed(head) && lengthOf(rest) > TAG_LENGTH);
  const advises = (text: string) => passage.has(spaced(text), 'advice');
  const advice = breaks.findLast(({ head, rest }) => !advises(head) && advises(rest));
  const saysLittle = (text: string) =>
    passage.isEnglish ? tellingWords(spaced(text)).length <= ANNOUNCING_WORDS : lengthOf(text) < 2 * TAG_LENGTH;
  const announced = breaks
    .slice(0, 1)
    .find(({ mark, head }) => ': ：'.includes(mark) && lengthOf(head) > TAG_LENGTH && saysLittle(head));
  return brief((advice ?? announced)?.rest ?? safe, room);
}

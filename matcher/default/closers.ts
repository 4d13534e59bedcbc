// A closer asks out of courtesy. These rules tell it from a real question with much the same words.
import type { Candidate } from './candidate.ts';
import type { PhraseFinder } from './finder.ts';
import type { Sentence } from './sentences.ts';

/** A question of more characters than this names something, however vague its verb. */
const VAGUE_QUESTION_CHARS = 110;

/** "Shall I explain or adjust any part?": neither the act nor its object is named. */
export function findVagueOffer(finder: PhraseFinder, sentence: Sentence): string | undefined {
  const thing = sentence.mark && finder.find(sentence, 'vagueThings');
  if (!thing || !finder.find(sentence, 'vagueActs')) return undefined;
  const { plain } = finder.words(sentence);
  return plain.length <= VAGUE_QUESTION_CHARS && !plain.includes('_') ? thing : undefined;
}

export function findCloser(finder: PhraseFinder, sentence: Sentence): string | undefined {
  return finder.find(sentence, 'closers') ?? findVagueOffer(finder, sentence);
}

/** "Anything to change before I start?": the work hangs on the answer. */
export function findCloserAtStake({ finder, sentence }: Candidate): string | undefined {
  return sentence.mark && findCloser(finder, sentence) && finder.find(sentence, 'stakes');
}

/** "Shall I push it, or is there anything else?", in either order: one side of the "or" is a real question. */
export function findSpecificAlternative({ finder, sentence }: Candidate): string | undefined {
  const sides = sentence.mark && findCloser(finder, sentence) && splitAtOr(finder, sentence);
  if (!sides) return undefined;
  const [first, second] = sides;
  if (!findCloser(finder, second)) return finder.find(second, 'questions');
  // In "explain or adjust anything", the two verbs share one object.
  const sharesObject = !first.masked.endsWith(',') && finder.find(first, 'vagueActs');
  const words = finder.words(first).plain.trim();
  return words && !sharesObject && !findCloser(finder, first) ? words : undefined;
}

/** In Polish and Ukrainian the word for "or" also opens a question. */
function splitAtOr(finder: PhraseFinder, sentence: Sentence): [Sentence, Sentence] | undefined {
  const sides = finder.split(sentence, 'alternatives');
  return sides?.[0].masked === ',' ? finder.split(sides[1], 'alternatives') : sides;
}

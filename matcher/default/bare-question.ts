// A bare question has a question mark and no asking phrase, so its place in the message mostly decides.
import { type Candidate, REACH } from './candidate.ts';
import { goesOnAfterwards } from './implied.ts';

interface BareQuestionRule {
  name: string;
  asks: boolean;
  fits(candidate: Candidate): boolean;
}

/** The first rule that fits decides. `fixtures/messages/rules.json` has a message that shows each. */
export const BARE_QUESTION_RULES: readonly BareQuestionRule[] = [
  { name: 'no-words', asks: false, fits: ({ finder, sentence }) => finder.words(sentence).plain.trim() === '' },
  { name: 'doubt-in-brackets', asks: false, fits: isDoubtInBrackets },
  { name: 'last-sentence', asks: true, fits: ({ next }) => !next },
  { name: 'recommended-option', asks: true, fits: (it) => hasOptions(it) && isRecommending(it, Infinity) },
  { name: 'in-question-list', asks: true, fits: isInQuestionList },
  { name: 'ends-list', asks: true, fits: endsList },
  { name: 'addressed', asks: true, fits: isAddressed },
  { name: 'answer-awaited', asks: true, fits: isAnswerAwaited },
  { name: 'inside-list', asks: false, fits: ({ sentence }) => sentence.kind === 'item' },
  { name: 'distant-question', asks: false, fits: ({ after }) => after.distance > REACH.bareQuestion },
  { name: 'before-heading', asks: false, fits: ({ after, next }) => after.prose === 0 && next?.kind === 'heading' },
  { name: 'answered-by-list', asks: false, fits: isAnsweredByList },
  { name: 'no-prose-after', asks: true, fits: ({ after }) => after.prose === 0 },
  { name: 'recommended-answer', asks: true, fits: (it) => isRecommending(it, 1) },
  { name: 'bold-title', asks: false, fits: isBoldTitle },
  { name: 'not-a-lead-in', asks: true, fits: ({ finder, sentence }) => !finder.find(sentence, 'leadIns') },
];

export function isMeantForPerson(candidate: Candidate): boolean {
  return BARE_QUESTION_RULES.find((rule) => rule.fits(candidate))?.asks ?? false;
}

function isDoubtInBrackets({ sentence: { text } }: Candidate): boolean {
  return (text.endsWith('?)') && text.lastIndexOf('(') > 0) || (text.endsWith('？）') && text.lastIndexOf('（') > 0);
}

function hasOptions({ finder, sentence, next }: Candidate): boolean {
  return sentence.kind === 'prose' && next?.kind === 'item' && !finder.find(sentence, 'leadIns');
}

/** Whether one of the next `count` sentences recommends an answer, which leaves the choice to the person. */
function isRecommending({ finder, index }: Candidate, count: number): boolean {
  return finder.sentences
    .slice(index + 1, index + 1 + count)
    .some((later) => finder.find(later, 'preferences') ?? finder.find(later, 'recommendations'));
}

function isAddressed({ finder, sentence }: Candidate): boolean {
  return Boolean(finder.find(sentence, 'addresses') && !finder.find(sentence, 'leadIns'));
}

/** The next prose says what the agent will do with the answer. */
function isAnswerAwaited({ finder, index }: Candidate): boolean {
  const later = finder.sentences.slice(index + 1).find(({ kind }) => kind !== 'item');
  return later?.kind === 'prose' && goesOnAfterwards(finder, later);
}

function isInQuestionList({ finder, index, sentence }: Candidate): boolean {
  const lead = sentence.kind === 'item' && finder.sentences.slice(0, index).findLast(({ kind }) => kind !== 'item');
  return Boolean(lead && finder.find(lead, 'questionLists'));
}

/** No statement follows the question, in its own list item or after it. */
function endsList({ sentence, next, after }: Candidate): boolean {
  if (sentence.kind !== 'item' || !next || after.prose + after.items > 0) return false;
  return next.block !== sentence.block || next.mark !== undefined;
}

function isAnsweredByList(candidate: Candidate): boolean {
  return candidate.after.prose === 0 && candidate.next?.kind === 'item' && !hasOptions(candidate);
}

/** A question that opens a paragraph in bold serves as that paragraph's heading. */
function isBoldTitle({ finder, index, sentence: { text, block } }: Candidate): boolean {
  return text.startsWith('**') && text.endsWith('**') && finder.sentences[index - 1]?.block !== block;
}

// A bare question has a question mark and no asking phrase, so its place in the message mostly decides.
import { type Candidate, REACH } from './candidate.ts';
import type { ListName } from './finder.ts';
import { goesOnAfterwards, speaksOfCompletion } from './implied.ts';
import type { Sentence } from './sentences.ts';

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
  { name: 'open-questions', asks: true, fits: isAmongOpenQuestions },
  { name: 'details-wanted', asks: true, fits: listsWantedDetails },
  { name: 'inside-list', asks: false, fits: ({ sentence }) => sentence.kind === 'item' },
  { name: 'distant-question', asks: false, fits: ({ after }) => after.distance > REACH.bareQuestion },
  { name: 'before-heading', asks: false, fits: ({ after, next }) => after.prose === 0 && next?.kind === 'heading' },
  { name: 'answered-by-list', asks: false, fits: isAnsweredByList },
  { name: 'no-prose-after', asks: true, fits: ({ after }) => after.prose === 0 },
  { name: 'recommended-answer', asks: true, fits: (it) => isRecommending(it, 1) },
  { name: 'bold-title', asks: false, fits: isBoldTitle },
  { name: 'answered-in-paragraph', asks: false, fits: isAnsweredInParagraph },
  { name: 'answered-in-series', asks: false, fits: isAnsweredInSeries },
  { name: 'not-a-lead-in', asks: true, fits: ({ finder, sentence }) => !finder.find(sentence, 'leadIns') },
];

/** After a question, any of these shows that the agent does not have the answer. */
const STILL_OPEN: readonly ListName[] = [
  'unknowns',
  'addresses',
  'promises',
  'obstacles',
  'preferences',
  'recommendations',
  'requests',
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

/** The question ends its item, and the sentence before the list or after it says that the answers are not known. */
function isAmongOpenQuestions({ finder, index, sentence, next, after }: Candidate): boolean {
  if (sentence.kind !== 'item' || after.distance > REACH.request) return false;
  if (next?.block === sentence.block && !next.mark) return false;
  const lead = finder.sentences.slice(0, index).findLast(({ kind }) => kind !== 'item');
  const remark = finder.sentences.slice(index + 1).find(({ kind }) => kind !== 'item');
  const isOpen = (each?: Sentence) => each?.kind === 'prose' && finder.find(each, 'unknowns');
  return Boolean(isOpen(remark) || (isOpen(lead) && !(remark && speaksOfCompletion(finder, [remark]))));
}

/** "What does the log say?", and a list of what the answer should hold. */
function listsWantedDetails({ finder, index, sentence, next, after }: Candidate): boolean {
  if (sentence.kind !== 'prose' || after.prose > (next?.leadsOn ? 1 : 0)) return false;
  if (!finder.find(sentence, 'observations')) return false;
  if (speaksOfCompletion(finder, finder.sentences.slice(0, index))) return false;
  return finder.sentences.slice(index + 1).some((later) => finder.find(later, 'details'));
}

/** The question opens a paragraph, a statement follows at once, and the message goes on to report as if it were settled. */
function isAnsweredInParagraph({ finder, index, sentence, next }: Candidate): boolean {
  if (next?.block !== sentence.block || next.leadsOn) return false;
  if (finder.sentences[index - 1]?.block === sentence.block) return false;
  const later = finder.sentences.slice(index + 1);
  const goesOn = later.some((each) => each.block !== sentence.block && each.kind === 'prose');
  if (!goesOn || finder.find(sentence, 'alternatives')) return false;
  if (index > 0 && !speaksOfCompletion(finder, later)) return false;
  return !leavesOpen(finder, later);
}

/** "Why was it slow? …", then "And now? …": the agent goes on putting questions to itself, and answers each at once. */
function isAnsweredInSeries({ finder, index, sentence, next }: Candidate): boolean {
  const { sentences } = finder;
  if (next?.block !== sentence.block || sentences[index - 1]?.block === sentence.block) return false;
  const before = sentences.find(({ block }) => block === sentence.block - 1);
  if (!before?.mark || sentences[index - 1]?.mark || !finder.find(before, 'leadIns')) return false;
  if (finder.find(sentence, 'alternatives')) return false;
  return !leavesOpen(finder, sentences.slice(index + 1));
}

function leavesOpen(finder: Candidate['finder'], later: readonly Sentence[]): boolean {
  return later.some((each) => each.mark || STILL_OPEN.some((list) => finder.find(each, list)));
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

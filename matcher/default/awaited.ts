// Asks with an open slot: any noun or verb may fill it, so they count only at the very end of a message.
import type { Candidate } from './candidate.ts';
import type { ListName, PhraseFinder } from './finder.ts';
import { speaksOfCompletion } from './implied.ts';
import { MASK } from './mask.ts';
import type { Sentence } from './sentences.ts';

const CLOSING_SENTENCES = 3;
/** Room for a particle and a preposition, as in "warte noch auf deine". */
const WORDS_BEFORE_POSSESSIVE = 2;
/** With one of these, the reply is optional or is the agent's own: "I'll run it and report back." */
const NO_IMPERATIVE: readonly ListName[] = ['contingencies', 'promises', 'deeds'];

/** "I'm waiting on your logo.", "I lack a hostname from you.": one clause names the wait and the person. */
export function findAwaited(candidate: Candidate): string | undefined {
  const { finder, sentence } = candidate;
  const wait = closesWith(candidate, 'waits');
  if (!wait || !clausesOf(finder, sentence).some((clause) => awaitsPerson(finder, clause))) return undefined;
  return isIdle(candidate) ? undefined : wait;
}

/** In "waiting for the linter on your branch", what is the person's is not what is awaited. */
function awaitsPerson(finder: PhraseFinder, clause: Sentence): boolean {
  const [, awaited] = finder.split(clause, 'waits') ?? [];
  if (!awaited) return false;
  if (finder.find(clause, 'yours')) return true;
  const [between] = finder.split(awaited, 'possessives') ?? [];
  return between !== undefined && finder.words(between).plain.trim().split(' ').length <= WORDS_BEFORE_POSSESSIVE;
}

/** "I'll sign it as soon as you plug the key in.": the agent's own step hangs on any act of the person's. */
export function findGatedStep(candidate: Candidate): string | undefined {
  const { finder, sentence } = candidate;
  const gate = closesWith(candidate, 'gates');
  return gate && finder.find(sentence, 'promises') && !isIdle(candidate) ? gate : undefined;
}

/** "Nothing is sent yet. It goes out once you approve.": without the first sentence, this may describe a feature. */
export function findGatedWork(candidate: Candidate): string | undefined {
  const { finder, index, sentence } = candidate;
  const consent = closesWith(candidate, 'gates') && finder.find(sentence, 'consents');
  if (!consent || isIdle(candidate)) return undefined;
  const nearby = finder.sentences.slice(Math.max(0, index - 1), index + 2);
  const isOpen = nearby.some((each) => finder.find(each, 'unknowns') ?? finder.find(each, 'steps'));
  return isOpen && !speaksOfCompletion(finder, finder.sentences) ? consent : undefined;
}

/** "Reseat the cable and write back.", whatever the step. After finished work, that is a courtesy. */
export function findWordBack(candidate: Candidate): string | undefined {
  const { finder, sentence } = candidate;
  const reply = closesWith(candidate, 'replies');
  // Before a colon, "here" is a place in the code.
  if (!reply || sentence.leadsOn || isIdle(candidate)) return undefined;
  if (NO_IMPERATIVE.some((list) => finder.find(sentence, list))) return undefined;
  return speaksOfCompletion(finder, finder.sentences) ? undefined : reply;
}

function closesWith({ finder, index, sentence }: Candidate, list: ListName): string | undefined {
  const isClosing = sentence.kind === 'prose' && !sentence.mark && index >= finder.sentences.length - CLOSING_SENTENCES;
  return isClosing ? finder.find(sentence, list) : undefined;
}

function isIdle({ finder, sentence }: Candidate): boolean {
  return Boolean(finder.find(sentence, 'exemptions') ?? finder.find(sentence, 'habits'));
}

function clausesOf(finder: PhraseFinder, sentence: Sentence): Sentence[] {
  const clauses = finder.words(sentence).clauses.split(',').filter(Boolean);
  return clauses.map((clause) => ({ ...sentence, masked: clause.replaceAll('_', MASK) }));
}

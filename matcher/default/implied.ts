// Asks with no asking phrase. Each is two things that are harmless alone, such as an instruction and a promise.
import type { Candidate } from './candidate.ts';
import type { PhraseFinder } from './finder.ts';
import type { Sentence } from './sentences.ts';

/** How many sentences before an ask may hold its reason. */
const REASON_SENTENCES = 2;

/** "If that suits you, I'll start." */
export function findGoAhead({ finder, sentence }: Candidate): string | undefined {
  return finder.find(sentence, 'promises') && finder.find(sentence, 'assents');
}

/** "I won't run it without your OK.", unless that is a rule for the future. */
export function findHold({ finder, sentence }: Candidate): string | undefined {
  const consent = sentence.kind === 'prose' ? finder.find(sentence, 'consents') : undefined;
  if (!consent || finder.find(sentence, 'habits')) return undefined;
  return (finder.find(sentence, 'holds') ?? finder.find(sentence, 'promises')) && consent;
}

/** "I still need:" and a list. */
export function findListedNeed({ finder, sentence, next }: Candidate): string | undefined {
  return sentence.leadsOn && next?.kind === 'item' ? finder.find(sentence, 'needs') : undefined;
}

/** "I lean towards A. If you prefer B, say so and I'll switch." */
export function findOpenChoice(candidate: Candidate): string | undefined {
  const { finder, sentence } = candidate;
  const dissent = finder.find(sentence, 'dissents');
  if (!dissent || !(finder.find(sentence, 'promises') ?? finder.find(sentence, 'closers'))) return undefined;
  return withReasons(candidate).some((each) => finder.find(each, 'preferences')) ? dissent : undefined;
}

/** "Send me the key, and I'll delete it if you want": the condition is on the promise, and not on the request. */
export function findRequestBeforeOffer({ finder, sentence }: Candidate): string | undefined {
  const [head] = finder.split(sentence, 'promises') ?? [];
  if (!head || !finder.find(sentence, 'softOffers')) return undefined;
  return (finder.find(head, 'softOffers') ?? finder.find(head, 'closers')) ? undefined : finder.find(head, 'requests');
}

/** "Reload it and tell me if the menu opens": an answer is wanted either way, unlike in "tell me if it breaks". */
export function findReportBack({ finder, sentence }: Candidate): string | undefined {
  const [head, rest] = finder.split(sentence, 'reportBacks') ?? [];
  if (!head || !rest || finder.find(rest, 'contingencies')) return undefined;
  if (finder.find(head, 'softOffers') ?? finder.find(head, 'promises')) return undefined;
  return (finder.find(head, 'trials') ?? finder.find(head, 'steps')) && finder.find(sentence, 'reportBacks');
}

/** "Try it again. I am watching the log.": the trial is for the agent's sake. */
export function findWatchedTrial({ finder, sentence, next }: Candidate): string | undefined {
  if (sentence.kind !== 'prose' || ![sentence, next].some((each) => each && finder.find(each, 'lookouts'))) {
    return undefined;
  }
  return finder.find(sentence, 'trials') ?? finder.find(sentence, 'steps');
}

/** An instruction is an ask if the agent goes on after it, or cannot take that step itself. */
export function findHandedStep(candidate: Candidate): string | undefined {
  const { finder, sentence, next } = candidate;
  // What follows a promise is the agent's own step: "I'll build it, run the tests and commit."
  const [head] = finder.split(sentence, 'promises') ?? [];
  if (head) return findStep(finder, head) ?? findStepByShape(finder, sentence);
  // A list of changes is written in the imperative too.
  if (sentence.kind === 'item') return undefined;
  const isNeeded =
    (next && goesOnAfterwards(finder, next)) || withReasons(candidate).some((each) => isObstacle(finder, each));
  return isNeeded ? findStep(finder, sentence) : undefined;
}

/** A polite imperative is a step whatever its verb, but after finished work it is mostly advice. */
function findStep(finder: PhraseFinder, sentence: Sentence): string | undefined {
  const step = finder.find(sentence, 'steps');
  if (step) return step;
  const plea = finder.find(sentence, 'pleas');
  if (!plea || finder.find(sentence, 'courtesies')) return undefined;
  return speaksOfCompletion(finder, finder.sentences) ? undefined : plea;
}

export function speaksOfCompletion(finder: PhraseFinder, sentences: readonly Sentence[]): boolean {
  return sentences.some((each) => each.kind === 'prose' && finder.find(each, 'completions'));
}

/** "Free up some space and I'll retry": verbs are too many to list, but the ways to open a statement are few. */
function findStepByShape(finder: PhraseFinder, sentence: Sentence): string | undefined {
  // A first word with a comma after it is no verb: "Good, the build runs and I'll check it."
  if (sentence.kind !== 'prose' || /^,[^ ,]+ ?,/.test(finder.words(sentence).clauses)) return undefined;
  const shape = finder.find(sentence, 'stepShapes');
  return shape && !finder.find(sentence, 'statements') ? shape : undefined;
}

/** In "I have no access, but the option is called X", the agent has found a way round. */
function isObstacle(finder: PhraseFinder, sentence: Sentence): boolean {
  return Boolean(sentence.kind === 'prose' && finder.find(sentence, 'obstacles') && !finder.find(sentence, 'provisos'));
}

/** "Then I'll deploy.", "With that I can fix it." */
export function goesOnAfterwards(finder: PhraseFinder, sentence: Sentence): boolean {
  return Boolean(
    finder.find(sentence, 'promises') && finder.find(sentence, 'sequels') && !finder.find(sentence, 'softOffers'),
  );
}

function withReasons({ finder, index }: Candidate): readonly Sentence[] {
  return finder.sentences.slice(Math.max(0, index - REASON_SENTENCES), index + 1);
}

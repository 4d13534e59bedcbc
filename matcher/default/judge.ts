import { findAwaited, findGatedStep, findGatedWork, findWordBack } from './awaited.ts';
import { isMeantForPerson } from './bare-question.ts';
import { type Candidate, REACH } from './candidate.ts';
import { findCloserAtStake, findSpecificAlternative, findVagueOffer } from './closers.ts';
import type { ListName } from './finder.ts';
import {
  findGoAhead,
  findHandedStep,
  findHold,
  findListedNeed,
  findOpenChoice,
  findReportBack,
  findRequestBeforeOffer,
  findWatchedTrial,
} from './implied.ts';
import { isPastConsent, isSampleQuestion } from './reported.ts';

/** What one sentence does. */
export interface Finding {
  /** The sentence's position among the finder's sentences. */
  index: number;
  waiting: boolean;
  rule: string;
  matched: string;
}

/** A rule sets a sentence aside, or finds the words that decide it. A verdict shows `reportedAs`, or else `name`. */
type SentenceRule =
  | { name: string; skips(candidate: Candidate): boolean }
  | { name: string; reportedAs?: string; waiting: boolean; find(candidate: Candidate): string | undefined };

/** The asks that the silent rules overrule. */
const ASK_RULES: readonly SentenceRule[] = [
  { name: 'question', waiting: true, find: (it) => listed(it, 'questions') },
  { name: 'marked-question', reportedAs: 'question', waiting: true, find: findMarkedQuestion },
  { name: 'question-before-list', reportedAs: 'question', waiting: true, find: findQuestionBeforeList },
  { name: 'past-consent', skips: (it) => Boolean(listed(it, 'requests')) && isPastConsent(it) },
  { name: 'request', waiting: true, find: (it) => listed(it, 'requests') },
  { name: 'handed-step', reportedAs: 'request', waiting: true, find: findHandedStep },
  { name: 'watched-trial', reportedAs: 'request', waiting: true, find: findWatchedTrial },
  { name: 'hold', reportedAs: 'blocker', waiting: true, find: findHold },
  { name: 'listed-need', reportedAs: 'request', waiting: true, find: findListedNeed },
  { name: 'awaited', reportedAs: 'blocker', waiting: true, find: findAwaited },
  { name: 'gated-step', reportedAs: 'blocker', waiting: true, find: findGatedStep },
  { name: 'gated-work', reportedAs: 'blocker', waiting: true, find: findGatedWork },
  { name: 'word-back', reportedAs: 'request', waiting: true, find: findWordBack },
];

/** The first rule that fits decides. `fixtures/messages/rules.json` has a message that shows each. */
export const SENTENCE_RULES: readonly SentenceRule[] = [
  { name: 'distant-statement', skips: (it) => !looksLikeQuestion(it) && it.after.distance > REACH.request },
  { name: 'heading', skips: (it) => it.sentence.kind === 'heading' && !isAskingHeading(it) },
  { name: 'denial', skips: (it) => Boolean(listedIfUnmarked(it, 'denials')) },
  { name: 'sample-question', skips: isSampleQuestion },
  { name: 'blocker', waiting: true, find: (it) => listed(it, 'blockers') },
  { name: 'go-ahead', reportedAs: 'blocker', waiting: true, find: findGoAhead },
  { name: 'open-choice', reportedAs: 'request', waiting: true, find: findOpenChoice },
  { name: 'closer-at-stake', reportedAs: 'blocker', waiting: true, find: findCloserAtStake },
  { name: 'specific-alternative', reportedAs: 'question', waiting: true, find: findSpecificAlternative },
  { name: 'request-before-offer', reportedAs: 'request', waiting: true, find: findRequestBeforeOffer },
  { name: 'report-back', reportedAs: 'request', waiting: true, find: findReportBack },
  // With no ask to overrule, the silent rules below only name a reason, and the last sentence is enough for that.
  { name: 'earlier-statement', skips: (it) => it.next !== undefined && !it.sentence.mark && !hasAsk(it) },
  { name: 'closer', waiting: false, find: (it) => listed(it, 'closers') },
  { name: 'vague-offer', reportedAs: 'closer', waiting: false, find: (it) => findVagueOffer(it.finder, it.sentence) },
  { name: 'rhetorical', waiting: false, find: (it) => it.sentence.mark && listed(it, 'rhetorical') },
  { name: 'soft-offer', waiting: false, find: findSoftOffer },
  { name: 'machine-wait', waiting: false, find: findMachineWait },
  { name: 'self-answered', reportedAs: 'rhetorical', waiting: false, find: findOwnAnswer },
  ...ASK_RULES,
  { name: 'question-mark', waiting: true, find: findBareQuestion },
];

export function judge(candidate: Candidate): Finding | undefined {
  if (candidate.sentence.kind === 'shown') return undefined;
  for (const rule of SENTENCE_RULES) {
    if ('skips' in rule) {
      if (rule.skips(candidate)) return undefined;
      continue;
    }
    const matched = rule.find(candidate);
    if (matched) return { index: candidate.index, rule: rule.reportedAs ?? rule.name, waiting: rule.waiting, matched };
  }
  return undefined;
}

function listed({ finder, sentence }: Candidate, list: ListName): string | undefined {
  return finder.find(sentence, list);
}

function listedIfUnmarked(candidate: Candidate, list: ListName): string | undefined {
  return candidate.sentence.mark ? undefined : listed(candidate, list);
}

/** "As you asked, I'm holding until you approve" has the words of an offer, and is none. */
function findSoftOffer(candidate: Candidate): string | undefined {
  const offer = listedIfUnmarked(candidate, 'softOffers');
  return offer && !findHold(candidate) ? offer : undefined;
}

/** "Waiting for your sketches" opens as a wait for a machine does. */
function findMachineWait(candidate: Candidate): string | undefined {
  const wait = listedIfUnmarked(candidate, 'machineWaits');
  return wait && !findAwaited(candidate) ? wait : undefined;
}

/** A colon before a list counts as a question mark: "Should we:" and the options. */
function looksLikeQuestion({ sentence, next }: Candidate): boolean {
  return sentence.mark !== undefined || (sentence.leadsOn && next?.kind === 'item');
}

/** A heading asks only if it speaks to the person and has no prose under it, or little if it says "you". */
function isAskingHeading(candidate: Candidate): boolean {
  const { sentence, after } = candidate;
  if (!sentence.mark || !listed(candidate, 'questions')) return false;
  return after.prose === 0 || (after.distance < REACH.bareQuestion && listed(candidate, 'addresses') !== undefined);
}

function hasAsk(candidate: Candidate): boolean {
  return ASK_RULES.some((rule) => 'find' in rule && rule.find(candidate));
}

/** A question that runs on into a list has its mark at its start, as in Spanish, or in the list. */
function findQuestionBeforeList(candidate: Candidate): string | undefined {
  const { finder, index, sentence, next } = candidate;
  if (!sentence.leadsOn || next?.kind !== 'item') return undefined;
  const later = finder.sentences.slice(index + 1);
  const end = later.findIndex(({ kind }) => kind !== 'item');
  const isQuestion = sentence.masked.includes('¿') || later.at(end === -1 ? -1 : end - 1)?.mark;
  return isQuestion && !listed(candidate, 'leadIns') ? listed(candidate, 'addresses') : undefined;
}

function findMarkedQuestion(candidate: Candidate): string | undefined {
  return looksLikeQuestion(candidate) ? listed(candidate, 'markedQuestions') : undefined;
}

function findBareQuestion(candidate: Candidate): string | undefined {
  return candidate.sentence.mark && isMeantForPerson(candidate) ? candidate.sentence.mark : undefined;
}

/** The words with which the next sentence answers this question. */
function findOwnAnswer(candidate: Candidate): string | undefined {
  const { finder, sentence, next } = candidate;
  if (!sentence.mark || next?.kind !== 'prose' || next.mark) return undefined;
  const answer = finder.find(next, 'answers');
  // After "A or B?", "because" says why the choice matters, and picks neither.
  if (!answer || (answer === 'because' && finder.words(sentence).plain.includes(' or '))) return undefined;
  // A question that addresses the person is not answered by a new paragraph.
  return next.block === sentence.block || !hasAsk(candidate) ? answer : undefined;
}

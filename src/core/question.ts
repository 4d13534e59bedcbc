// A session has at most two questions: the settled one that its last turn ended on, and one staged since then.
import type { Verdict } from '../../matcher/types.ts';
import type { Change, HookEvent, HookFindings } from './events.ts';
import { oneLine } from './line.ts';
import type { WaitWords } from './need.ts';
import { isTurnRunning, mapWaits, type Session, type Turn, withoutWaits, withPart, withWait } from './session.ts';
import { earnsReminders, isSettled, isStaged, type QuestionWait, type Wait, waitBase, withReminders } from './wait.ts';

const REMEMBERED_QUESTIONS = 8;
const NO_WORDS = 'It has a question for you.';
const STAGED = 'waiting, if the turn goes no further';

export const isQuestion = (wait: Wait): wait is QuestionWait => wait.kind === 'question';

function staged(source: QuestionWait['source'], text: string, at: number): QuestionWait {
  return { ...waitBase('question', text, at), kind: 'question', phase: 'staged', source };
}

/** A question in the words of a message. It has `written` only where that differs from what is spoken. */
function fromMessage({ tail, written = tail }: Pick<Verdict, 'tail' | 'written'>, at: number): QuestionWait {
  const asked = oneLine(tail) || NO_WORDS;
  const shown = oneLine(written) || asked;
  return { ...staged('message', asked, at), asked, ...(shown !== asked && { written: shown }) };
}

/** The question in a note's words, which are both spoken and read. */
export function reworded({ written: _, need: __, ...question }: QuestionWait, text: string): QuestionWait {
  return { ...question, text };
}

/** In a turn that no person began, the settled question stands until a new one is asked. */
function isMachineTurn(turn: Turn | undefined, turnId: string | undefined): boolean {
  // Another tool's Stop hook can continue a turn that has ended.
  return turn?.by === 'machine' && (!turn.ended || (turnId !== undefined && turnId === turn.id));
}

/**
 * During a turn, a note stands beside any question from before that turn, and the turn's end decides on it.
 * Between turns, it rewords the standing question, which keeps its clock.
 */
export function addNote(session: Session, text: string, at: number): Session {
  const isRunning = isTurnRunning(session);
  const standing = isRunning ? undefined : session.waits.filter(isQuestion).find(earnsReminders);
  const wasPosed = (standing ?? session.waits.find(isStaged))?.source === 'tool';
  const source = wasPosed ? 'tool' : 'note';
  const rest = withoutWaits(session, isRunning ? isStaged : isQuestion);
  return withWait(
    rest,
    standing ? { ...reworded(standing, text), phase: 'staged', source, at } : staged(source, text, at),
  );
}

/** A note that was left between turns belongs to no later turn, so it is settled as the next one begins. */
export function unstage(session: Session, at: number): Session {
  return mapWaits(session, (wait) => (isStaged(wait) && wait.at <= at ? { ...wait, phase: 'settled' } : wait));
}

/** Like a note, a posed question waits for the end of the turn, or for the work to come to a halt. */
export function poseQuestion(session: Session, words: WaitWords, at: number): Change {
  const posed = { ...staged('tool', words.text, at), ...words };
  return { session: withWait(withoutWaits(session, isStaged), posed), outcome: STAGED };
}

/**
 * A session has opened on a conversation that ends on a question. Unless it has only moved, the person has just seen
 * that question, so it earns no reminder.
 */
export function inheritQuestion(before: Session, event: HookEvent<'session-started'>, at: number): Session {
  const { verdict, movedFrom, movedQuestion, isSecond, compacted } = event;
  const session = compacted ? before : withPart(before, 'history', { unanswered: undefined });
  if (session.waits.length > 0 || isTurnRunning(session)) return session;
  if (movedQuestion) return withWait(session, { ...movedQuestion, at });
  const seen = seenQuestion(verdict, at);
  if (!verdict || !seen) return session;
  if (isSecond) return withPart(session, 'history', { unanswered: seen });
  return withWait(session, movedFrom ? { ...fromMessage(verdict, at), phase: 'settled' } : seen);
}

/** A question that is in front of the person as it becomes a wait, and so earns no reminder. */
export function seenQuestion(verdict: Verdict | undefined, at: number): QuestionWait | undefined {
  if (!verdict?.waiting) return undefined;
  return withReminders<QuestionWait>(
    { ...fromMessage(verdict, at), phase: 'settled' },
    { state: 'spent', known: true },
  );
}

/** Once the dialog that followed a turn has closed, the question that the turn ended on stands. */
export function withUncovered(session: Session, closed: readonly Wait[]): Session {
  const { unanswered } = session.history;
  if (!unanswered || !closed.some(({ at }) => at === unanswered.at) || session.waits.some(isSettled)) return session;
  return withWait(withPart(session, 'history', { unanswered: undefined }), unanswered);
}

/** After a tool call. The agent is at work, so whatever is staged starts its clock again. */
export function judgeMidTurn(before: Session, { turnId, verdict }: HookFindings, at: number): Change {
  const question = verdict?.waiting ? fromMessage(verdict, at) : undefined;
  const asked = question?.asked;
  const isRepeat = asked !== undefined && before.waits.find(isSettled)?.asked === asked;
  const hasMovedOn = verdict !== undefined && !isMachineTurn(before.turn, turnId) && !isRepeat;
  const session = withoutWaits(before, (wait) => wait.kind === 'failure' || (hasMovedOn && isSettled(wait)));

  const earlier = session.waits.find(isStaged);
  const isNote = earlier?.source !== 'message';
  if (earlier && (isNote || !verdict || earlier.asked === asked)) {
    const restarted = withReminders(earlier, { since: Math.max(earlier.reminders.since, at) });
    return { session: withWait(session, restarted), outcome: isNote ? "this turn's note stands" : STAGED };
  }
  const rest = withoutWaits(session, isStaged);
  if (!question || isRepeat) return { session: rest, outcome: 'the agent is at work' };
  return { session: withWait(rest, question), outcome: STAGED };
}

/** The call that leaves a note ends after it, so a second call to end is a later one. */
export function isLastCall(session: Session, notedAt: number): boolean {
  return callsSince(session, notedAt) <= 1;
}

const callsSince = ({ history }: Session, since: number) =>
  history.lastCalls?.filter(({ at }) => at >= since).length ?? 0;

/** A turn that no hook told of shows only by its calls. With none, the note was left before it. */
function isLastWord(session: Session, note: QuestionWait, turn: Turn | undefined): boolean {
  const isOfTurn = !turn?.ended || callsSince(session, note.at) > 0;
  return note.source === 'note' && isOfTurn && isLastCall(session, note.at);
}

/** At the end of `turn`, decides which question stands, if any. */
export function settleQuestion(before: Session, findings: HookFindings, at: number, turn?: Turn): Change {
  const { turnId, verdict, isInconclusive } = findings;
  const candidate = before.waits.find(isStaged);
  const settled = before.waits.find(isSettled);
  const session = withoutWaits(before, isQuestion);
  const keep = (wait: Wait, outcome: string) => ({ session: withWait(session, wait), outcome });

  if (candidate?.source === 'tool' && candidate.at <= at) {
    const { given, since } = candidate.reminders;
    const posed = withReminders<QuestionWait>(
      { ...candidate, phase: 'settled', at },
      { since: given > 0 ? since : at },
    );
    return keep(posed, 'waiting: the question that it asked on the way is still open');
  }
  if (verdict?.waiting) return settleOn(session, verdict, at, { candidate, settled });
  if (candidate && candidate.at > at) return keep(candidate, 'a newer note stands');
  if (candidate && isInconclusive && isLastWord(before, candidate, turn)) {
    const noted = settleOn(session, { tail: candidate.text }, at, { candidate, settled });
    return {
      ...noted,
      outcome: "waiting: a note was the turn's last call, and nothing says that the work is complete",
    };
  }
  if (settled && (!verdict || settled.source === 'tool' || isMachineTurn(turn, turnId)))
    return keep(settled, 'nothing new was asked, so the earlier question stands');
  return { session, outcome: verdict ? 'done' : 'done: the turn ended with no text' };
}

/** The turn has ended on a question. A staged note gives it its words. */
function settleOn(
  session: Session,
  words: Pick<Verdict, 'tail' | 'written'>,
  at: number,
  { candidate, settled }: { candidate?: QuestionWait; settled?: QuestionWait },
): Change {
  const note = candidate?.source === 'message' ? undefined : candidate;
  const known = settled ? [...session.history.replaced, settled] : session.history.replaced;
  const fresh: QuestionWait = { ...fromMessage(words, at), phase: 'settled' };
  const { asked } = fresh;
  const earlier = known.find((wait) => wait.asked === asked);
  // Reminders that were given for these words while they were staged still count.
  const {
    state,
    given,
    passed,
    known: isKnown,
  } = (candidate && (note || candidate.asked === asked) ? candidate : fresh).reminders;
  const wait = earlier ?? withReminders(fresh, { state, given, passed, known: isKnown });
  const source = note && wait.source === 'message' ? 'note' : wait.source;
  const replaced = known.filter((other) => other !== earlier).slice(-REMEMBERED_QUESTIONS);
  return {
    session: withWait(withPart(session, 'history', { replaced }), {
      ...(note ? reworded(wait, note.text) : wait),
      // Two links can sound alike, so what is read comes from the latest message.
      ...(!note && wait.text === asked && fresh.written && { written: fresh.written }),
      source,
      notedAt: note?.at,
      at,
    }),
    outcome: earlier ? 'waiting: the same question again, which keeps its clock and count' : 'waiting',
  };
}

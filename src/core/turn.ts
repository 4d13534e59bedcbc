// How turns begin, go on and end.

import { dialogOpened, endCall, isDismissedBy } from './dialog.ts';
import { type Change, type HookEvent, LATE } from './events.ts';
import { keptMessage } from './long-message.ts';
import { type WaitWords, wordsIn } from './need.ts';
import { loneNote, withCall, withCarriedNote } from './note.ts';
import { judgeMidTurn, poseQuestion, seenQuestion, settleQuestion, unstage } from './question.ts';
import { isTurnRunning, type Session, type Turn, withoutWaits, withPart, withWait } from './session.ts';
import { isOpenDialog, isSettled, isStaged, takesReply, type Wait, waitBase } from './wait.ts';

const MOST_HEARD = 4;

export function turnBegan(session: Session, event: HookEvent<'turn-began'>, at: number): Change {
  const { input, wakeUp, turnId, promptedAt = Infinity } = event;
  const { crons, stoppedAt } = session.history;
  // The client's report can lag this hook. If the person did send it, the question's sequel puts that right.
  // Words that are typed while a turn or its Stop hooks run carry that turn's id, and reach the report only later.
  const isQueued = turnId !== undefined && turnId === session.turn?.id;
  const isUnprompted = promptedAt < stoppedAt && !isQueued;
  const byCron = !wakeUp && (crons.includes(input) || (isUnprompted && crons.length > 0));
  if (!wakeUp && !byCron && !(isUnprompted && session.waits.some(isSettled))) return personSpoke(session, turnId, at);
  return {
    session: wakeUpFor(session, { by: 'machine', id: turnId, at, byCron: byCron || undefined }),
    outcome: 'woken by a task, a cron or another agent, which is no answer',
  };
}

export function withHeard(session: Session, { words, wakeUp }: HookEvent<'turn-began'>, at: number): Session {
  if (!words || wakeUp) return session;
  return withPart(session, 'reply', { heard: [...(session.reply.heard ?? []), { words, at }].slice(-MOST_HEARD) });
}

function beginTurn(session: Session, turn: Turn): Session {
  if (turn.at < (session.turn?.at ?? 0)) return session;
  return { ...session, turn: { ...turn, ended: turn.at < session.history.stoppedAt } };
}

export function wakeUpFor(session: Session, turn: Turn): Session {
  return beginTurn(isTurnRunning(session) ? session : unstage(session, turn.at), turn);
}

export function personSpoke(before: Session, turnId: string | undefined, at: number): Change {
  const cleared = withoutWaits(before, (wait) => wait.at <= at && (takesReply(wait) || isDismissedBy(turnId, wait)));
  const { history, reply, lastTurn } = before;
  return {
    session: {
      ...beginTurn(cleared, { by: 'person', id: turnId, at }),
      history: { ...history, replaced: [], unanswered: undefined, decidedAt: Math.max(history.decidedAt, at) },
      reply: { ...reply, throughHook: undefined, takenAt: Math.max(reply.takenAt ?? 0, at) },
      lastTurn: { ...lastTurn, message: at < (lastTurn.message?.at ?? 0) ? lastTurn.message : undefined },
    },
    outcome: cleared.waits.length < before.waits.length ? 'the person answered' : 'the person sent a prompt',
  };
}

/** A reply through a held hook carries the same turn on, and no other hook tells of it. */
export function replyPassedOn(session: Session, at: number): Session {
  const { throughHook = 0 } = session.reply;
  return {
    ...withPart(withoutWaits(session, takesReply), 'history', { replaced: [] }),
    turn: { by: 'person', id: session.turn?.id, at },
    reply: { ...session.reply, sentAt: at, throughHook: throughHook + 1 },
    lastTurn: {},
  };
}

export function toolEnded(before: Session, event: HookEvent<'tool-ended'>, hookAt: number): Change {
  const { note } = event;
  const session = endCall(before, event.call, hookAt);
  if (event.subagent) return { session: withCarriedNote(session, note), outcome: "a subagent's tool call ended" };
  const { turn, history } = session;
  // A hook can even start after its turn's end. Had that turn gone on, the question's sequel would have reopened it.
  const isOfEndedTurn = turn?.ended && event.turnId !== undefined && event.turnId === turn.id && loneNote(session);
  const at = Math.min(note?.at ?? hookAt, isOfEndedTurn ? history.stoppedAt : Infinity);
  if (isOfEndedTurn || at < history.decidedAt) return { session: withCall(session, note, at), outcome: LATE };
  const isUntold = event.provesTurn && session.turn?.id !== event.turnId;
  const running = isUntold ? joinTurn(session, { by: 'machine', id: event.turnId, at }) : session;
  const decided = withPart(withCall(running, note, at), 'history', { decidedAt: at, plainMessage: event.plainMessage });
  return judgeMidTurn(withPart(decided, 'reply', { throughHook: undefined }), event, at);
}

/** It can be the first that we hear of a turn, and belongs to that turn. */
export function questionPosed(session: Session, event: HookEvent<'question-posed'>, at: number): Change {
  const { turnId } = event;
  if (at < session.history.decidedAt) return { session, outcome: LATE };
  const isUntold = turnId !== undefined && session.turn?.id !== turnId;
  return poseQuestion(isUntold ? joinTurn(session, { by: 'machine', id: turnId, at }) : session, wordsIn(event), at);
}

/** A command can outlive its turn, and is then none of its calls. */
export function dialogClosed(
  before: Session,
  { call, isCallEnd, note }: HookEvent<'dialog-closed'>,
  at: number,
): Change {
  const session = endCall(before, call, at);
  const endedAt = note?.at ?? at;
  const wasInTurn = isCallEnd && endedAt < session.history.stoppedAt;
  return { session: wasInTurn ? withCall(session, note, endedAt) : session, outcome: 'the dialog was answered' };
}

/** With no turn on record, the record may have been lost during this turn. A staged note is then this turn's own. */
const joinTurn = (session: Session, turn: Turn) => (session.turn ? wakeUpFor : beginTurn)(session, turn);

/** What any end of a turn does. The main thread's dialogs are over, unless our hook or the client's report holds them. */
export function closeTurn(session: Session, at: number): Session {
  const { turn, history } = session;
  const isOver = (wait: Wait) => isOpenDialog(wait) && !wait.subagent && wait.vague !== 'report';
  return {
    ...withoutWaits(session, (wait) => wait.at <= at && isOver(wait)),
    turn: turn && turn.at <= at ? { ...turn, ended: true } : turn,
    history: { ...history, stoppedAt: Math.max(history.stoppedAt, at), decidedAt: Math.max(history.decidedAt, at) },
  };
}

export function turnEnded(before: Session, event: HookEvent<'turn-ended'>, at: number): Change {
  const { crons, goesOn, message, preview } = event;
  const closed = closeTurn(before, at);
  if (at < before.history.decidedAt) return { session: closed, outcome: LATE };
  const inconclusiveAt = event.isInconclusive ? at : undefined;
  const recovered = withoutWaits(
    withPart(closed, 'history', { crons, inconclusiveAt, unanswered: undefined }),
    ({ kind }) => kind === 'failure',
  );
  if (event.dialog) {
    const covered = settleQuestion(recovered, { turnId: event.turnId }, at, before.turn).session;
    const dialog = { type: 'dialog-opened', ...event.dialog, call: '', turnId: event.turnId } as const;
    return dialogOpened(withPart(covered, 'history', { unanswered: seenQuestion(event.verdict, at) }), dialog, at);
  }

  const { session, outcome } = settleQuestion(recovered, event, at, before.turn);
  const isFinished = preview !== undefined && !goesOn && !before.turn?.byCron && session.waits.length === 0;
  const fresh = session.waits.filter((wait) => wait.at === at);
  if (!isFinished && fresh.length === 0) return { session, outcome };
  const unsaid = loneNote(session) ?? fresh.find((wait) => wait.kind === 'question' && wait.source === 'tool');
  const text = keptMessage([message, unsaid?.text].filter(Boolean).join('\n\n'));
  const lastTurn = { finished: isFinished ? { at, preview } : undefined, message: { at, text } };
  return { session: { ...withPart(session, 'reply', { unheld: event.unheld }), lastTurn }, outcome };
}

export function turnFailed(before: Session, words: WaitWords, at: number): Change {
  const { text } = words;
  const closed = closeTurn(before, at);
  if (at < before.history.decidedAt) return { session: closed, outcome: LATE };
  // A cron that keeps failing in the same way is one wait, with one set of reminders.
  const same = closed.waits.find((wait) => wait.kind === 'failure' && wait.text === text);
  const rest = withoutWaits(closed, (wait) => wait.kind === 'failure' || (isStaged(wait) && wait.at <= at));
  const failure: Wait = same
    ? { ...same, at }
    : { ...waitBase('failure', text, at), ...wordsIn(words), kind: 'failure' };
  return { session: withWait(rest, failure), outcome: 'waiting: the turn failed' };
}

/** The person is at the session, so its waits are over. A subagent goes on, and so may a `nudge ask`. */
export function interruptTurn(session: Session, at: number): Session {
  const goesOn = (wait: Wait) => wait.kind === 'ask' || (wait.kind === 'dialog' && wait.subagent);
  return withoutWaits(closeTurn(session, at), (wait) => wait.at <= at && !goesOn(wait));
}

// Dialogs and `nudge ask`: waits that have their own way to be answered.
import { type Change, type HookEvent, LATE, type SessionEvent, type Transition } from './events.ts';
import { type Session, withoutWaits, withPart, withWait } from './session.ts';
import { type DialogPhase, type DialogWait, takesReply, type Wait, waitBase } from './wait.ts';

const REMEMBERED_CALLS = 16;

/** Words that are typed over an open dialog carry that turn's id. A new id shows that the dialog was dismissed. */
export function isDismissedBy(turnId: string | undefined, wait: Wait): boolean {
  return wait.kind === 'dialog' && !wait.subagent && !!wait.turnId && !!turnId && wait.turnId !== turnId;
}

function rememberEnd(session: Session, call: string, at: number): Session {
  const endedCalls = [...session.history.endedCalls, { call, at }].slice(-REMEMBERED_CALLS);
  return withPart(session, 'history', { endedCalls });
}

export function endCall(session: Session, call: string, at: number): Session {
  return withoutWaits(rememberEnd(session, call, at), (wait) => 'call' in wait && wait.call === call && wait.at <= at);
}

function firstPhase({ holderPid, unconfirmed }: HookEvent<'dialog-opened'>): DialogPhase {
  if (holderPid) return { is: 'hidden', holderPid };
  return unconfirmed ? { is: 'unconfirmed', callId: unconfirmed } : { is: 'shown' };
}

export function dialogOpened(before: Session, event: HookEvent<'dialog-opened'>, at: number): Change {
  const { form, text, call, subagent, turnId, endIsTold = false } = event;
  const phase = firstPhase(event);
  const dialog: DialogWait = {
    ...waitBase(form, text, at),
    kind: 'dialog',
    form,
    phase,
    call,
    turnId,
    subagent,
    endIsTold,
  };
  // Each agent shows one dialog at a time, so a new one means that its last was answered.
  const earlierDialogs = `dialogs of ${subagent?.id ?? 'the main thread'}`;
  const session = withoutWaits(
    rememberEnd(before, earlierDialogs, at),
    (wait) =>
      wait.kind === 'dialog' && wait.subagent?.id === subagent?.id && wait.phase.is !== 'hidden' && wait.at <= at,
  );
  const { turn, history } = session;
  const isOver =
    history.endedCalls.some((ended) => ended.at > at && (ended.call === call || ended.call === earlierDialogs)) ||
    (turn?.by === 'person' && turn.at > at && isDismissedBy(turn.id, dialog)) ||
    (!subagent && at < history.stoppedAt);
  if (isOver) return { session, outcome: LATE };
  return { session: withWait(session, dialog), outcome: `waiting: a ${form} dialog is open` };
}

export function askOpened(session: Session, event: SessionEvent & { type: 'ask-opened' }, at: number): Session {
  const { text, holderPid, folder } = event;
  const base = waitBase('ask', text, at);
  const named = session.origin || session.name.label ? session : withPart(session, 'name', { label: folder });
  return withWait(named, { ...base, id: `${base.id}-${holderPid}`, kind: 'ask', holderPid });
}

/** A session that only a `nudge ask` made goes with its question. */
export function dialogAnswered(before: Session, waitId: string): Transition {
  const session = withoutWaits(before, ({ id }) => id === waitId);
  return session.origin || session.waits.length > 0 ? { session } : {};
}

/**
 * The process that held the wait has let go, so the client shows its own dialog from now on. If the turn has ended
 * meanwhile, the client may show none. The work still waits for the person then, but as a question.
 */
export function holdReleased(session: Session, waitId: string, at: number): Transition {
  const wait = session.waits.find(({ id }) => id === waitId);
  if (wait?.kind !== 'dialog') return wait && wait.kind !== 'ask' ? { session } : dialogAnswered(session, waitId);
  if (wait.subagent || session.history.stoppedAt < wait.at)
    return { session: withWait(session, { ...wait, phase: { is: 'shown', since: at } }) };
  if (session.waits.some(takesReply)) return dialogAnswered(session, waitId);
  const { id, text, reminders, call } = wait;
  const question = { kind: 'question', phase: 'settled', source: 'message', call } as const;
  return { session: withWait(session, { id, at: wait.at, text, reminders, ...question }) };
}

// What becomes of a settled question when the conversation goes on, and no hook has told how.
import type { Change, HookEvent } from './events.ts';
import type { Sequel } from './facts.ts';
import { isTurnRunning, type Session, withoutWaits, withPart, withWait } from './session.ts';
import { personSpoke, wakeUpFor } from './turn.ts';
import { isSettled } from './wait.ts';

export function withSequel(session: Session, sequel: Sequel | undefined): Change {
  const question = session.waits.find(isSettled);
  if (!sequel || question?.at !== sequel.of) return { session };
  const { turn, history } = session;
  const dropped = { ...withoutWaits(session, isSettled), lastTurn: {} };
  // The earliest time that the sequel can have, so that no hook that is still under way counts as late.
  const at = Math.max(question.at, turn?.at ?? 0, history.stoppedAt);
  switch (sequel.is) {
    case 'answer':
      return personSpoke(session, isTurnRunning(session) ? turn?.id : undefined, at);
    case 'rewind':
      return {
        session: withPart(dropped, 'history', { replaced: [] }),
        outcome: 'cleared: the person rewound the conversation',
      };
    case 'wake-up':
      return { session: isTurnRunning(session) ? session : wakeUpFor(session, { by: 'machine', id: turn?.id, at }) };
    case 'continuation':
      // Only the turn that ended on the question can take it back.
      if (question.at < history.stoppedAt || (turn?.at ?? 0) > question.at) return { session };
      return {
        session: { ...withReplacedBack(dropped), turn: { by: 'person', at, ...turn, ended: false } },
        outcome: 'cleared: the turn went on without an answer',
      };
  }
}

/** The question that was taken back had replaced one that the person has yet to answer. */
function withReplacedBack(session: Session): Session {
  const { replaced } = session.history;
  const earlier = replaced.at(-1);
  if (!earlier || session.turn?.by !== 'machine') return session;
  return withWait(withPart(session, 'history', { replaced: replaced.slice(0, -1) }), earlier);
}

/** A wake-up stays in the transcript after its turn has ended. A probe that finds it there must not begin that turn again. */
export function unlessSpent(sequel: Sequel | undefined, { turn }: Session): Sequel | undefined {
  const isSpent = sequel?.is === 'wake-up' && turn?.by === 'machine' && turn.ended && turn.at >= sequel.of;
  return isSpent ? undefined : sequel;
}

/** A short turn can end before the transcript shows what began it. The event's own hint then stands in. */
export function sequelOf(session: Session, event: HookEvent): Sequel | undefined {
  const question = session.waits.find(isSettled);
  const isWoken = event.type === 'turn-ended' && event.mayBeWoken && event.turnId === session.turn?.id;
  return event.sequel ?? (question && isWoken ? { is: 'wake-up', of: question.at } : undefined);
}

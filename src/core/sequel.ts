// What becomes of a settled question when the conversation goes on, and no hook has told how.
import type { Change, HookEvent } from './events.ts';
import type { Sequel } from './facts.ts';
import { isTurnRunning, type Session, withoutWaits } from './session.ts';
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
      return { session: dropped, outcome: 'cleared: the person rewound the conversation' };
    case 'wake-up':
      return { session: isTurnRunning(session) ? session : wakeUpFor(session, { by: 'machine', id: turn?.id, at }) };
    case 'continuation':
      // Only the turn that ended on the question can take it back.
      if (question.at < history.stoppedAt || (turn?.at ?? 0) > question.at) return { session };
      return {
        session: { ...dropped, turn: { by: 'person', at, ...turn, ended: false } },
        outcome: 'cleared: the turn went on without an answer',
      };
  }
}

/** A short turn can end before the transcript shows what began it. The event's own hint then stands in. */
export function sequelOf(session: Session, event: HookEvent): Sequel | undefined {
  const question = session.waits.find(isSettled);
  const isWoken = event.type === 'turn-ended' && event.mayBeWoken && event.turnId === session.turn?.id;
  return event.sequel ?? (question && isWoken ? { is: 'wake-up', of: question.at } : undefined);
}

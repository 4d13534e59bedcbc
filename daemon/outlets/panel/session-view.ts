import type { Progress } from '../../../src/agents/transcripts/conversation.ts';
import type { Activity } from '../../../src/agents/types.ts';
import type { Colour } from '../../../src/desktop/types.ts';
import { isMidTurn } from '../../../src/reminders/standing.ts';
import { exactName, isDialog, isTurnRunning, type Session } from '../../../src/store/session.ts';
import type { PanelSession } from '../../../src/ui/panel-protocol.ts';
import { agentName } from '../../answers/queue.ts';

/** What is known of a session beyond its record. */
export interface SessionFacts {
  activity?: Activity;
  progress?: Progress;
  colour?: Colour;
}

/** No hook tells of an interruption. The client's own report does, or else its transcript. */
export function isInTurn(session: Session, { activity, progress }: SessionFacts): boolean {
  const isOver = activity ? activity.state !== 'working' : (progress?.endedAt ?? 0) >= (session.turn?.at ?? 0);
  return isTurnRunning(session) && !isOver;
}

/** One row of the panel's list. */
export function viewOf(session: Session, facts: SessionFacts & { now: number }): PanelSession {
  const { id, origin, finished, turn, unsent, snoozedUntil = 0 } = session;
  const wait = session.waits.find(
    (each) => each.retired !== 'silenced' && (isDialog(each) || !isMidTurn(each, session)),
  );
  const inTurn = isInTurn(session, facts);
  const isWorking = inTurn || facts.activity?.state === 'working';
  const tool = inTurn && !wait ? facts.progress?.tool : undefined;
  const rest = finished ? 'finished' : isWorking ? 'working' : 'idle';
  return {
    id,
    name: exactName(session) || id.slice(0, 8),
    agent: agentName(session),
    project: origin?.project,
    colour: facts.colour,
    state: wait ? (wait.kind === 'failure' ? 'failed' : 'waiting') : rest,
    tool,
    thinking: inTurn && !wait && !tool,
    waitingFor: wait?.text,
    since: wait?.since ?? finished?.at ?? (isWorking ? turn?.at : session.stoppedAt || undefined),
    snoozedUntil: snoozedUntil > facts.now ? snoozedUntil : undefined,
    unsent,
  };
}

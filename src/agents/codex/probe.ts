// Codex has no hook for a failed turn, a refused question or a new title, so its files are read for them.
import type { TurnEnd } from '../../core/facts.ts';
import { isTurnRunning } from '../../core/session.ts';
import { isMidTurn } from '../../core/standing.ts';
import type { Wait } from '../../core/wait.ts';
import { isObject } from '../../system/json.ts';
import type { Kit } from '../kit.ts';
import { hasResult, lastTurnEdge } from './rollout.ts';
import { readTitle } from './title.ts';
import { describeFailure } from './wording.ts';

/** How long after a message the session's first title is looked for between sweeps. */
const TITLE_DUE_MS = 30_000;

export const probeCodex: Kit['probe'] = (session, depth) => {
  const { id, origin, waits } = session;
  const rollout = origin.transcript;
  const turnId = isTurnRunning(session) ? session.turn?.id : undefined;
  const awaitsTitle = !session.name.title && Date.now() - (session.reply.takenAt ?? 0) < TITLE_DUE_MS;
  const idsOf = (test: (wait: Wait) => unknown) => waits.filter(test).map((wait) => wait.id);
  return {
    turn: turnId ? (readTurnEnd(rollout, turnId) ?? 'running') : undefined,
    title: awaitsTitle || depth === 'thorough' ? readTitle(origin, id) : undefined,
    awaitsTitle,
    interrupted: idsOf((wait) => depth === 'thorough' && isMidTurn(wait, session) && wasAborted(wait, rollout)),
    returned: idsOf(
      (wait) =>
        rollout && wait.kind === 'dialog' && wait.phase.is === 'unconfirmed' && hasResult(rollout, wait.phase.callId),
    ),
  };
};

/** A subagent has a rollout of its own. */
function wasAborted(wait: Wait, mainRollout: string | undefined): boolean {
  const rollout = wait.kind === 'dialog' && wait.subagent ? wait.subagent.transcript : mainRollout;
  const edge = rollout ? lastTurnEdge(rollout) : undefined;
  return edge?.type === 'turn_aborted' && edge.at >= wait.at;
}

function readTurnEnd(rollout: string | undefined, turnId: string): TurnEnd | undefined {
  const edge = rollout ? lastTurnEdge(rollout) : undefined;
  if (!edge || edge.type === 'task_started' || edge.turn_id !== turnId) return undefined;
  const { at, error } = edge;
  if (edge.type === 'turn_aborted') return { how: 'interrupted', at };
  return isObject(error) ? { how: 'failed', at, text: describeFailure(error) } : { how: 'completed', at };
}

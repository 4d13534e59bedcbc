// The board as the page and the tray show it.
import { isBlocking, isPresent } from '../../../src/core/describe.ts';
import type { SessionView } from '../../../src/core/view.ts';
import type { PanelSession, PanelState } from '../../../src/ui/panel-protocol.ts';
import type { Board, DeskContext } from '../../desk/outlet.ts';
import { listToggles } from './toggles.ts';

export function panelState(
  board: Board,
  context: DeskContext,
  marksOf?: (session: SessionView) => Pick<PanelSession, 'colour' | 'qualifier'>,
): PanelState {
  const listed = [...board.sessions.values()].filter(isPresent);
  return {
    prompts: board.prompts,
    kept: board.kept,
    sessions: listed.map((session) => ({ ...rowOf(session, Date.now()), ...marksOf?.(session) })),
    toggles: listToggles(context),
    paused: context.silences.paused,
  };
}

export function rowOf(session: SessionView, now: number): PanelSession {
  const { id, exactTitle, agent, project, state, since, tool, reply, whyNotEnd, snoozedUntil = 0 } = session;
  const blocker = session.waits.find(isBlocking);
  return {
    ...{ id, project, state, since, tool, reply, whyNotEnd },
    name: exactTitle || id.slice(0, 8),
    agent: agent?.name ?? '',
    thinking: session.isInTurn && !blocker && !tool,
    waitingFor: blocker?.exactText,
    snoozedUntil: snoozedUntil > now ? snoozedUntil : undefined,
  };
}

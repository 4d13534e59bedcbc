import type { ClientFacts } from '../../src/core/facts.ts';
import { runnerOf, type Session } from '../../src/core/session.ts';
import { isMidTurn } from '../../src/core/standing.ts';
import type { Description } from '../../src/core/view.ts';
import { earnsReminders, holderOf, isOpenDialog, isSettled, isSilenced, type Wait } from '../../src/core/wait.ts';

/** While the client's own report, or the death of a holder, can end a wait. */
const WATCH_CLIENT_MS = 250;
/** While the client's files may show what no hook tells. */
const WATCH_FILES_MS = 1000;
/** A client that is killed while it waits leaves no trace. */
const WATCH_LIFE_MS = 5000;

/** How soon a session has to be probed again. Undefined when only a hook or a change to its files can bring news. */
export function nextProbeMs(
  session: Session,
  { waits }: Description,
  facts: ClientFacts,
  now: number,
): number | undefined {
  const { activity } = facts;
  const canEndUntold = (wait: Wait) =>
    holderOf(wait) !== undefined ||
    (wait.kind === 'dialog' && wait.phase.is === 'unconfirmed') ||
    (activity !== undefined && isMidTurn(wait, session));
  const watched = session.waits.filter((wait) => !isSilenced(wait) && canEndUntold(wait));
  const hasUntoldDialog = activity?.dialog && !session.waits.some(isOpenDialog);
  if (watched.some(earnsReminders) || hasUntoldDialog) return WATCH_CLIENT_MS;
  const isAstir = activity && (activity.state === 'working' || now - activity.since < WATCH_FILES_MS);
  if (isAstir && session.waits.some(isSettled)) return WATCH_FILES_MS;
  const isPending = watched.length > 0 || waits.some(({ heldBecause }) => heldBecause);
  if (isPending || facts.turn === 'running' || facts.isAstir) return WATCH_FILES_MS;
  return waits.length > 0 && runnerOf(session) ? WATCH_LIFE_MS : undefined;
}

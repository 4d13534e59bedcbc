// Sends a reply into a session's own input, as if the person had typed it.
import { ownInputOf } from '../../src/agents/kits.ts';
import { wordsPrint } from '../../src/core/fingerprint.ts';
import { hasHeard, Unsettled } from '../../src/core/kept.ts';
import type { Session } from '../../src/core/session.ts';
import { noteHandover } from '../../src/link/handover.ts';
import { daemonEnv } from '../../src/link/spawn.ts';
import { apply, readSession } from '../../src/store/store.ts';
import type { Paths } from '../../src/system/paths.ts';
import { poll } from '../../src/system/poll.ts';

const CONFIRM_MS = 15_000;

export const ONLY_IN_ITS_WINDOW = 'This session can only be answered in its own window.';

export const envOf = (paths: Paths, { origin }: Session) => ({ ...daemonEnv(paths, process.env), ...origin?.env });

/** The reply counts once the session's hook has seen it begin a turn. Rejects with a sentence for the person. */
export async function sendToOwnInput(paths: Paths, session: Session, text: string, sending?: string): Promise<void> {
  const { id } = session;
  const input = ownInputOf(session);
  if (!input) throw new Error(ONLY_IN_ITS_WINDOW);
  const { at } = apply(paths, id, { type: 'reply-sent' });
  let words = '';
  await input.send(session, text, envOf(paths, session), (given) => {
    words = wordsPrint(given);
    if (sending) noteHandover(paths, sending, { to: 'input', words, at });
  });
  const { whenLate } = input;
  const hasArrived = () => {
    const { heard, takenAt = 0 } = readSession(paths, id).reply;
    // Only a client with a queue can take another prompt before the one that it was handed.
    return hasHeard(heard, words, at) || (!whenLate && takenAt > at);
  };
  if (await poll(hasArrived, whenLate?.afterMs(session) ?? CONFIRM_MS)) return;
  if (whenLate) throw new Unsettled('queued', whenLate.reason);
  throw new Unsettled('unconfirmed', 'The session has not confirmed the reply. Look at it before you send this again.');
}

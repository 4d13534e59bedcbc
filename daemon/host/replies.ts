// Sends a reply into a session's own input, as if the person had typed it.
import { ownInputOf } from '../../src/agents/kits.ts';
import type { Session, Unsent } from '../../src/core/session.ts';
import { daemonEnv } from '../../src/link/spawn.ts';
import { apply, readSession } from '../../src/store/store.ts';
import type { Paths } from '../../src/system/paths.ts';
import { poll } from '../../src/system/poll.ts';

const CONFIRM_MS = 15_000;

export const ONLY_IN_ITS_WINDOW = 'This session can only be answered in its own window.';

/**
 * The reply counts once the session's hook has seen a person's turn begin. Resolves with the reply if the client has
 * it and the session has yet to take it. Rejects with a sentence for the person.
 */
export async function sendToOwnInput(paths: Paths, session: Session, text: string): Promise<Unsent | undefined> {
  const { id, origin } = session;
  const { unsent } = session.reply;
  const input = ownInputOf(session);
  if (!input) throw new Error(ONLY_IN_ITS_WINDOW);
  if (unsent?.queuedAt && unsent.text.trim() === text.trim()) return unsent;
  const { at: sentAt } = apply(paths, id, { type: 'reply-sent' });
  await input.send(session, text, { ...daemonEnv(paths, process.env), ...origin?.env });
  const hasArrived = () => (readSession(paths, id).reply.takenAt ?? 0) > sentAt;
  if (await poll(hasArrived, input.whenLate?.afterMs(session) ?? CONFIRM_MS)) return undefined;
  if (input.whenLate) return { text, reason: input.whenLate.reason, queuedAt: sentAt };
  throw new Error('The session has not confirmed the reply. Look at it before you send this again.');
}

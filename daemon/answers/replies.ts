import { ownInputOf } from '../../src/agents/kits.ts';
import { daemonEnv } from '../../src/link/spawn.ts';
import type { Session } from '../../src/store/session.ts';
import { readSession, updateSession } from '../../src/store/store.ts';
import { poll } from '../../src/system/poll.ts';
import type { Context } from '../context.ts';

const CONFIRM_MS = 15_000;

/**
 * Sends a reply as a real prompt. It counts once the session's hook has seen a person's prompt.
 * Resolves with the reply where the client has it but the session has yet to take it.
 */
export async function sendToOwnInput({ paths }: Context, session: Session, text: string): Promise<Session['unsent']> {
  const { id, origin, unsent } = session;
  const input = ownInputOf(session);
  if (!input) throw new Error('This session can only be answered in its own window.');
  if (unsent?.queuedAt && unsent.text.trim() === text.trim()) return unsent;
  const sentAt = Date.now();
  updateSession(paths, id, (stored) => ({ ...stored, repliedAt: sentAt }));
  await input.send(session, text, { ...daemonEnv(paths, process.env), ...origin?.env });
  const hasArrived = () => (readSession(paths, id).promptedAt ?? 0) > sentAt;
  if (await poll(hasArrived, input.whenLate?.afterMs(session) ?? CONFIRM_MS)) return undefined;
  if (input.whenLate) return { text, reason: input.whenLate.reason, queuedAt: sentAt };
  throw new Error('The session has not confirmed the reply. Look at it before you send this again.');
}

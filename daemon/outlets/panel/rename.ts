import { exactName, type Session } from '../../../src/store/session.ts';

/** Gives the session the label that outranks its titles. An empty name takes it away. */
export function renamed(session: Session, name: string): Session {
  const label = name.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, ' ').trim();
  if (!/[^\s\p{Default_Ignorable_Code_Point}]/u.test(label)) return { ...session, label: undefined };
  const next = { ...session, label };
  const fitting = exactName(next);
  if (fitting !== label) throw new Error(`That name is too long. There is room for "${fitting}".`);
  return next;
}

// What a session is called.
import { forOthers } from '../../matcher/private.ts';
import type { Transition } from './events.ts';
import { type Session, type Title, withPart } from './session.ts';

const NAME_WORDS = 4;
const MAX_NAME_LENGTH = 60;
const MAX_TITLE_LENGTH = 500;

/** The name that is said aloud, and shown wherever others may see it. Empty when nothing is known of the session. */
export const sessionName = (session: Session) => nameOf(session, forOthers);

/** The name with nothing hidden, for the panel. */
export const exactName = (session: Session) => nameOf(session, (text) => text);

/** `screen` sees each text whole, since a cut could part a secret from the words that betray it. */
function nameOf({ name: { label, title }, origin }: Session, screen: (text: string) => string): string {
  const words = title && screen(title.text).trim().split(/\s+/, NAME_WORDS).join(' ');
  const folder = origin?.project?.split('/').findLast((part) => part !== '');
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a name is printed on a terminal
  const name = (screen(label ?? '') || words || screen(folder ?? '')).replace(/[\0-\x1f\x7f-\x9f]+/g, ' ');
  return name
    .slice(0, MAX_NAME_LENGTH)
    .replace(/[\ud800-\udbff]$/, '')
    .trim();
}

/** A title that the person gave is replaced only by another of theirs. */
export function withTitle(session: Session, title: Title | undefined): Session {
  if (!title || (session.name.title?.byUser && !title.byUser)) return session;
  return withPart(session, 'name', { title: { ...title, text: title.text.slice(0, MAX_TITLE_LENGTH) } });
}

/** A name with nothing visible in it gives the session its own name back. */
export function rename(before: Session, name: string): Transition {
  const label = name.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, ' ').trim();
  const isBlank = !/[^\s\p{Default_Ignorable_Code_Point}]/u.test(label);
  const session = withPart(before, 'name', { label: isBlank ? undefined : label });
  const fitting = exactName(session);
  if (isBlank || fitting === label) return { session };
  return { session: before, refusal: `That name is too long. There is room for "${fitting}".` };
}

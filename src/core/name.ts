// What a session's record calls it. naming/ makes the name that is spoken.
import { forOthers } from '../../matcher/private.ts';
import type { Transition } from './events.ts';
import { type Session, type Title, withPart } from './session.ts';

const NAME_WORDS = 4;
const MAX_NAME_LENGTH = 60;
const MAX_TITLE_LENGTH = 500;

/** The name in the `.name` file and the log. Empty when nothing is known of the session. */
export const sessionName = (session: Session) => fitted(wholeTitle(session, forOthers, NAME_WORDS));

export const folderOf = ({ origin }: Session) => origin?.project?.split('/').findLast((part) => part !== '') ?? '';

/** `screen` sees each text whole, since a cut could part a secret from the words that betray it. */
export function wholeTitle(session: Session, screen: (text: string) => string, mostWords?: number): string {
  const { label, title } = session.name;
  const words = title && screen(title.text).trim().split(/\s+/, mostWords).join(' ');
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a name is printed on a terminal
  return (screen(label ?? '') || words || screen(folderOf(session))).replace(/[\0-\x1f\x7f-\x9f]+/g, ' ').trim();
}

const fitted = (name: string) =>
  name
    .slice(0, MAX_NAME_LENGTH)
    .replace(/[\ud800-\udbff]$/, '')
    .trim();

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
  const fitting = fitted(label);
  if (isBlank || fitting === label) return { session };
  return { session: before, refusal: `That name is too long. There is room for "${fitting}".` };
}

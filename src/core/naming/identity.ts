// What a session can be known by, and how a screen shows that.
import { forOthers } from '../../../matcher/private.ts';
import { folderOf, wholeTitle } from '../name.ts';
import type { Session } from '../session.ts';
import type { Identity } from './types.ts';

export const printable = (text: string) =>
  forOthers(text)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

export function identityOf(session: Session): Identity {
  const { label, title } = session.name;
  return {
    id: session.id,
    title: wholeTitle(session, forOthers),
    titleIs: label ? 'given' : title?.text.trim() ? 'title' : 'folder',
    folder: printable(folderOf(session)),
  };
}

/**
 * "[box] Add retry logic to billing · shop". The machine comes first, where no title can push it out of view.
 * With `room`, a longer title is cut, so that what follows it still shows.
 */
export function captionOf(
  { host, title, folder, qualifier }: Pick<Identity, 'host' | 'title' | 'folder'> & { qualifier?: string },
  room = Infinity,
): string {
  const characters = [...title];
  const shown = characters.length > room ? `${characters.slice(0, room - 1).join('')}…` : title;
  const caption = [shown, folder !== title && folder, qualifier].filter(Boolean).join(' · ');
  return host ? `[${host}] ${caption}`.trim() : caption;
}

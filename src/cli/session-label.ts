import { shortIdOf } from '../core/naming/find.ts';
import { captionOf } from '../core/naming/identity.ts';
import type { Identity } from '../core/naming/types.ts';

/** How a session is shown by a command, with enough of its id to pass to another. */
export function labelOf(session: Identity, qualifier?: string): string {
  return session.title || session.folder
    ? `${captionOf({ ...session, qualifier })} (${shortIdOf(session.id)})`
    : session.id;
}

import { shortIdOf } from '../core/naming/find.ts';
import { captionOf, identityOf } from '../core/naming/identity.ts';
import type { Session } from '../core/session.ts';

/** How a session is shown by a command, with enough of its id to pass to another. */
export function labelOf(session: Session, qualifier?: string): string {
  const caption = captionOf({ ...identityOf(session), qualifier });
  return caption ? `${caption} (${shortIdOf(session.id)})` : session.id;
}

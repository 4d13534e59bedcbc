import { forOthers } from '../../matcher/private.ts';
import type { Notice } from './types.ts';

/** Hides the secrets in a body, which then cannot be approved. A title holds a session's name, already fit to show. */
export function screened(notice: Notice): Notice {
  const body = forOthers(notice.body);
  return body === notice.body ? notice : { ...notice, body, approve: undefined };
}

/** False for a text that a notification would show with a part hidden. */
export function isShownWhole(text: string): boolean {
  return forOthers(text) === text;
}

/** Line breaks stay. A NUL would end a D-Bus connection, and a direction override would reorder what is read. */
export function displayable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, ' ').replace(/\p{Bidi_Control}/gu, '');
}

export function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

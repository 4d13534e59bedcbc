import { enWords } from '../../matcher/languages/en.ts';
import { forOthers } from '../../matcher/private.ts';
import type { Notice } from './types.ts';

/**
 * Hides secrets in a notice's body, and drops Approve if any was hidden. The title is a session's name, screened
 * already.
 */
export function screened(notice: Notice): Notice {
  const body = forOthers(notice.body);
  return body === notice.body ? notice : { ...notice, body, approve: undefined };
}

export const buttonWords = (notice?: Notice) => notice?.buttons ?? enWords.screen.buttons;

/** False for a text that a notification would show with a part hidden. */
export function isShownWhole(text: string): boolean {
  return forOthers(text) === text;
}

/**
 * Removes control characters other than line breaks.
 * A NUL would end a D-Bus connection, and a direction override would reorder the text.
 */
export function displayable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, ' ').replace(/\p{Bidi_Control}/gu, '');
}

export function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

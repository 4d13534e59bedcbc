import { HOUR, MINUTE, SECOND } from '../../src/core/duration.ts';
import type { Colour } from '../../src/desktop/types.ts';

/** One session's share of a line. */
export interface LinePart {
  afterMs: number;
  session: string;
  colour?: Colour;
  text: string;
}

/** With more sessions than this in one announcement, each is named and its question left to its notification. */
const MOST_QUESTIONS = 6;

/** "5-minute reminder" */
export function reminderTitle(afterMs: number): string {
  if (afterMs >= HOUR && afterMs % HOUR < MINUTE) return `${Math.floor(afterMs / HOUR)}-hour reminder`;
  if (afterMs >= 2 * MINUTE || afterMs === MINUTE) return `${Math.floor(afterMs / MINUTE)}-minute reminder`;
  return `${Math.max(1, Math.floor(afterMs / SECOND))}-second reminder`;
}

/** It opens with the time, because a Bluetooth speaker loses the first syllable while it wakes. */
export function spokenLine(parts: LinePart[], person?: string): string {
  const opening = `${reminderTitle(Math.max(...parts.map(({ afterMs }) => afterMs)))}. ${person ? `Hey ${person}` : 'Hey'}`;
  const which = ({ colour }: LinePart) => (colour ? `, the ${colour} one` : '');
  const [only] = parts;
  if (only && parts.length === 1) {
    return `${opening}, back over here${only.session ? ` on the ${only.session} session` : ''}${which(only)}. ${only.text}`;
  }
  const told = parts.map((part) => {
    const text = /[.?!。？！]$/.test(part.text) ? part.text : `${part.text}.`;
    if (!part.session) return `A note: ${text}`;
    return `The ${part.session} session${which(part)}.${parts.length > MOST_QUESTIONS ? '' : ` ${text}`}`;
  });
  return `${opening}, ${parts.length} sessions are waiting. ${told.join(' ')}`;
}

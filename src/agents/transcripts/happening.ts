// What a transcript's line adds to a conversation, in any agent's format.
import { fieldsOf } from '../../../matcher/transcript/json.ts';
import type { Line } from '../../../matcher/transcript/types.ts';

export type Happening =
  | { is: 'prompt'; text: string; midTurn?: boolean }
  | { is: 'message'; text: string }
  | { is: 'call'; id?: string; tool: string; text: string }
  /** With no id, it belongs to the nearest call that has no result. */
  | { is: 'result'; id?: string }
  /** If `summary` repeats the message before it, the model wrote that message for itself. */
  | { is: 'compaction'; summary?: string }
  /** `text` says why, for a turn that was cut short. */
  | { is: 'turn-end'; text?: string; atMs?: number };

/** Gives a line's happenings in their order. Never throws, and parses no line over `MAX_PARSED_BYTES`. */
export type ConversationReader = (line: Line) => Happening[];

export const MAX_PARSED_BYTES = 1024 * 1024;
export const TOO_LONG = '(Too long to show here)';
export const NO_TEXT = '(An attachment)';
export const INTERRUPTED = 'Interrupted';

export const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** What a call is about: the first of `keys` that its input has, as text or as a list of words. */
export function subjectOf(input: unknown, keys: readonly string[]): string {
  const values = keys.map((key) => [fieldsOf(input)[key]].flat().filter(stringOf).join(' '));
  return values.find(Boolean) ?? '';
}

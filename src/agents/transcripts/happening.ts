// What a transcript's line adds to a conversation, in any agent's format.
import { fieldsOf } from '../../../matcher/transcript/json.ts';
import type { Line } from '../../../matcher/transcript/types.ts';

export interface Result {
  is: 'result';
  /** With no id, it belongs to the nearest call that has no result. */
  id?: string;
  /** Missing where the line was too long to parse. */
  output?: string;
  failed?: boolean;
  /** The file in which the client keeps all of a long output. */
  savedAs?(transcript: string): string;
}

/** A command that has ended, where the client records that apart from the call's result. */
export interface Ran {
  is: 'ran';
  /** With no call's id, it belongs to the call that was open then. */
  id?: string;
  /** The command, what it printed, and how it ended. */
  output: string;
  failed: boolean;
}

export type Happening =
  | { is: 'prompt'; text: string; midTurn?: boolean }
  | { is: 'message'; text: string }
  /** `text` says what it is about. `input` is missing where the line was too long to parse. */
  | { is: 'call'; id?: string; tool: string; text: string; input?: unknown }
  | Result
  /** If `summary` repeats the message before it, the model wrote that message for itself. */
  | { is: 'compaction'; summary?: string }
  /** `text` says why, for a turn that was cut short. */
  | { is: 'turn-end'; text?: string; atMs?: number };

/** Gives a line's happenings in their order. Never throws, and parses no line over `mostBytes`, or else `MAX_PARSED_BYTES`. */
export type ConversationReader = (line: Line, mostBytes?: number) => (Happening | Ran)[];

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

/** A result's text, or its blocks. One that is no text, such as an image, is only named. */
export function outputOf(content: unknown): string {
  if (!Array.isArray(content)) return stringOf(content) ?? JSON.stringify(content) ?? '';
  const textOfBlock = (block: unknown) => {
    const { type, text } = fieldsOf(block);
    const medium = /image|audio|document|file/.exec(stringOf(type) ?? '')?.[0];
    return stringOf(text) ?? (medium ? `(Not shown: ${medium})` : JSON.stringify(block));
  };
  return content.map(textOfBlock).join('\n');
}

/** Neither of these splits a character. */
export const startOf = (text: string, length: number) => text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
export const endOf = (text: string, length: number) => text.slice(-length).replace(/^[\udc00-\udfff]/, '');

// Filling the templates of our own words.
import type { Template } from '../../matcher/languages/own-words.ts';

export type { OwnWords, ScreenWords } from '../../matcher/languages/own-words.ts';

/** A stretch of a line, with the spaces that join it to the next. Others' words have no language, unless it is known. */
export interface Piece {
  text: string;
  language?: string;
}

/** What goes into a slot stays text, even if it looks like a slot itself. */
export function fill(template: Template, language: string, slots: Record<string, Piece[]> = {}): Piece[] {
  return template
    .split(/\{(\w+)\}/)
    .flatMap((text, index) => (index % 2 === 1 ? (slots[text] ?? []) : text ? [{ text, language }] : []));
}

export const joined = (pieces: readonly Piece[]) => pieces.map(({ text }) => text).join('');

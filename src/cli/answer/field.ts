// A text that is being typed.
import type { Keystroke } from './keys.ts';

/** The text on each side of the cursor. */
export interface TypedText {
  before: string;
  after: string;
}

export const EMPTY: TypedText = { before: '', after: '' };

export const textIn = ({ before, after }: TypedText = EMPTY) => before + after;

const SEGMENTER = new Intl.Segmenter();

/** What is drawn as one character: a letter with its accents, or a whole emoji. */
export const characterAt = (text: string, index: number) => SEGMENTER.segment(text).containing(index)?.segment ?? '';

export function edit({ before, after }: TypedText, key: Keystroke): TypedText {
  const [last, next] = [characterAt(before, before.length - 1), characterAt(after, 0)];
  const [head, tail] = [before.slice(0, before.length - last.length), after.slice(next.length)];
  switch (key.name) {
    case 'text':
      return { before: before + key.text, after };
    case 'backspace':
      return { before: head, after };
    case 'delete':
      return { before, after: tail };
    case 'left':
      return { before: head, after: last + after };
    case 'right':
      return { before: before + next, after: tail };
    case 'home':
      return { before: '', after: before + after };
    case 'end':
      return { before: before + after, after: '' };
    case 'erase-word':
      return { before: before.slice(0, before.trimEnd().search(/(?<!\S)\S*$/)), after };
    case 'erase-line':
      return { before: '', after };
    default:
      return { before, after };
  }
}

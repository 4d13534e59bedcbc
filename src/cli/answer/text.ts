// An agent's text in a terminal, where none of its control characters may arrive.
import type { WriteStream } from 'node:tty';
import { styleText } from 'node:util';
import { splitHidden } from '../../core/hidden.ts';

/** Each hidden character is named, and so is a line feed. */
export const oneLine = (text: string, tab = '    ') =>
  splitHidden(text)
    .map((part) => (part.isHidden ? `<${part.text}>` : part.text))
    .join('')
    .replaceAll('\n', '<U+000A>')
    .replaceAll('\t', tab);

/** Prose. Windows line endings, and the marks that colour an emoji or join two, hide nothing. */
export const linesOf = (text: string) =>
  text
    .replace(/(?<=\p{Extended_Pictographic})\ufe0f/gu, '')
    .replace(/(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}])\u200d(?=\p{Extended_Pictographic})/gu, '')
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => oneLine(line));

type Style = 'bold' | 'dim' | 'inverse' | 'yellow' | 'cyan';

export type Paint = ((style: Style, text: string) => string) & { hasColour: boolean };

/** Bold, dim and inverse are no colours, so they stay under NO_COLOR. */
export function paintFor(stream: Pick<WriteStream, 'hasColors'>): Paint {
  const hasColour = stream.hasColors();
  const paint = (style: Style, text: string) =>
    hasColour || !['yellow', 'cyan'].includes(style) ? styleText(style, text, { validateStream: false }) : text;
  return Object.assign(paint, { hasColour });
}

// Places in the text of a JSON file, as people save it: with any line ending, and perhaps a byte order mark.
import { type Node, type ParseError, printParseErrorCode } from 'jsonc-parser';

export const withoutBom = (text: string) => text.replace(/^\uFEFF/, '');

/** The parser refuses a byte order mark. A space in its place keeps every offset valid in the original text. */
export const withBomBlanked = (text: string) => text.replace(/^\uFEFF/, ' ');

export const lineEndOf = (text: string) => /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';

export const endOf = (node: Node) => node.offset + node.length;

export function lineBefore(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  return text.slice(start, offset);
}

export const indentAt = (text: string, offset: number) => /^[ \t]*/.exec(lineBefore(text, offset))?.[0] ?? '';

/** "comma expected" */
export const syntaxFault = ({ error }: ParseError) =>
  printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();

/** "line 3, column 7" */
export function describePosition(text: string, offset: number): string {
  const lines = withoutBom(text.slice(0, offset)).split(/\r\n|\r|\n/);
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

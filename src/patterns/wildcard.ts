// A Bash rule's `*`, which stands for any text, as it does in Claude Code.
import type { Pattern } from './types.ts';

/** The literal texts between a rule's wildcards. With one piece, there is no wildcard. */
export type Pieces = string[];

/** Every way to take a rule. Where its writer may have meant either of two things, both are asked about. */
export function readingsOf({ spec }: Pattern): Pieces[] {
  const stem = spec.slice(0, -2);
  // The arguments after a prefix are optional. `test:*` may also mean `test:unit`.
  const endings = /[: ]\*$/.test(spec) ? [stem, `${stem} *`, spec] : [spec];
  // `git:* push` and `git push.*` are a wildcard in the spelling of a prefix, and of a regular expression.
  const spellings = endings.flatMap((each) => [each, each.replace(/:\* /g, ' * ').replace(/(?<=\w)\.\*/g, '*')]);
  const readings = [...new Set(spellings)].flatMap((each) => {
    const written = each.split(/(?<!\\)\*/);
    const unescaped = written.map((piece) => piece.replace(/\\([\\()*])/g, '$1'));
    return [written, unescaped, unescaped.map((piece) => piece.replace(/["']/g, ''))];
  });
  return [...new Map(readings.map((pieces) => [pieces.join('\n'), pieces])).values()];
}

/**
 * Whether the text fits from one of `starts`, which rise, to its end. A wildcard takes up whatever a later start would
 * skip, so only the first start that fits the first piece is followed, and the text is scanned once.
 */
export function fitsPieces([first = '', ...rest]: Pieces, text: string, starts: number[]): boolean {
  const last = rest.pop();
  if (last === undefined) return text.endsWith(first) && starts.includes(text.length - first.length);
  const start = starts.find((each) => text.startsWith(first, each));
  if (start === undefined) return false;
  let from = start + first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, from);
    if (found < 0) return false;
    from = found + piece.length;
  }
  return text.endsWith(last) && from <= text.length - last.length;
}

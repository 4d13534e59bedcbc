// A diff as numbered lines, with what does not change folded away.
import { type DiffRun, linesOf } from './compare.ts';

export interface DiffLine {
  is: DiffRun['is'];
  /** Without its ending. */
  text: string;
  /** In the file as it is for a removed line, and otherwise as it would be. */
  number?: number;
  /** The line that takes its place, or whose place it takes. */
  other?: string;
  /** Set where it could not be taken for granted. */
  ending?: 'CRLF' | 'no newline';
}

export interface Fold {
  is: 'fold';
  lines: DiffLine[];
}

export type Row = DiffLine | Fold;

export const SIGNS = { added: '+', removed: '-', same: ' ' };
const CONTEXT_LINES = 3;

export const counted = (count: number, thing: string) =>
  `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;

export const foldLabel = ({ lines }: Fold) => counted(lines.length, 'unchanged line');

/** Whether each line that has an ending, before and after, has CRLF. */
export const isAllCrlf = (runs: DiffRun[]) =>
  runs.some(({ text }) => text.includes('\r\n')) && !runs.some(({ text }) => /(?<!\r)\n/.test(text));

const bare = (line: string) => line.slice(0, line.endsWith('\r\n') ? -2 : line.endsWith('\n') ? -1 : undefined);

/** An excerpt's place in its file is unknown, so it has no numbers. It is the call itself, so none of it is folded. */
export function rowsOf(runs: DiffRun[], isExcerpt = false): Row[] {
  const crlf = isAllCrlf(runs) ? undefined : 'CRLF';
  const split = runs.map(({ is, text }) => ({ is, lines: linesOf(text) }));
  let [old, fresh] = [0, 0];
  return split.flatMap(({ is, lines }, index): Row[] => {
    const beside = is === 'same' ? undefined : split[is === 'removed' ? index + 1 : index - 1];
    const others = beside && beside.is !== 'same' ? beside.lines : [];
    const rows = lines.map((line, offset): DiffLine => {
      if (is !== 'added') old++;
      if (is !== 'removed') fresh++;
      const other = others[offset];
      return {
        is,
        text: bare(line),
        number: isExcerpt ? undefined : is === 'removed' ? old : fresh,
        other: other && bare(other),
        ending: line.endsWith('\r\n') ? crlf : line.endsWith('\n') || is === 'same' ? undefined : 'no newline',
      };
    });
    const start = index === 0 ? 0 : CONTEXT_LINES;
    const end = rows.length - (index === runs.length - 1 ? 0 : CONTEXT_LINES);
    if (is !== 'same' || isExcerpt || end - start < 2) return rows;
    return [...rows.slice(0, start), { is: 'fold', lines: rows.slice(start, end) }, ...rows.slice(end)];
  });
}

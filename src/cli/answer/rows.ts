// Cuts lines into rows that fit a terminal. No character may fall off the edge, and a line can be a megabyte long.

/** A colour's escape, or one character. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: our own styles begin with one.
const PIECE = /\x1b\[[\d;]*m|./gsu;
/** What every terminal draws in one column at most. They disagree about the rest, which therefore counts as two. */
const NARROW = /[\0-\u10ff\u1e00-\u22ff\u2500-\u25fc]/;
const RESET = '\x1b[0m';
const TAB = '    ';

const isStyle = (piece: string) => piece.startsWith('\x1b');
const columnsOf = (piece: string) => (isStyle(piece) ? 0 : NARROW.test(piece) ? 1 : 2);

/** Breaks after a space where one is near. Each row opens the styles that it needs, and closes them. */
export function wrap(line: string, width: number): string[] {
  const rows: string[] = [];
  let styles: string[] = [];
  const row: string[] = [];
  let used = 0;
  const end = (length: number) => {
    const pieces = [...styles, ...row.splice(0, length)];
    const opened = pieces.filter(isStyle);
    rows.push(pieces.join('') + (opened.length > 0 ? RESET : ''));
    // The latest of each is all that still has an effect.
    styles = [...new Set(opened.reverse())].reverse();
    used = row.reduce((sum, piece) => sum + columnsOf(piece), 0);
  };
  for (const [piece] of line.replaceAll('\t', TAB).matchAll(PIECE)) {
    const columns = columnsOf(piece);
    if (used > 0 && used + columns > width) {
      const afterSpace = row.lastIndexOf(' ') + 1;
      end(afterSpace > row.length / 2 ? afterSpace : row.length);
    }
    row.push(piece);
    used += columns;
  }
  end(row.length);
  return rows;
}

/** As much of a line as one row holds. */
export function clip(line: string, width: number): string {
  const [first = '', rest] = wrap(line, width - 1);
  return rest === undefined ? first : `${first}…`;
}

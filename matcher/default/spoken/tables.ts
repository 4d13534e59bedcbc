import { toSafe } from '../../written.ts';
import type { Group } from './groups.ts';
import { type Passage, safeAfter, spaced } from './passage.ts';

const cellsOf = (row: string) =>
  row
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll('**', '').trim());

/** A row's name that is shorter says too little without the row's last cell. */
const SLIGHT_NAME_CHARS = 10;

const isLabel = (cell: string) => /^#?(?:\d{1,2}|[A-H])[.)]?$/.test(cell);

/** The table whose header is that sentence, if it is one. Its members are its rows, or the columns that it compares. */
export function tableAt(passage: Passage, index: number): Group[] {
  const { sentences } = passage;
  if (!/^[|:\s]*-[-|:\s]+$/.test(sentences[index + 1]?.text ?? '')) return [];
  const header = cellsOf(sentences[index]?.text ?? '');
  const rows: string[][] = [];
  for (let at = index + 2; sentences[at]?.kind === 'shown'; at++) rows.push(cellsOf(sentences[at]?.text ?? ''));

  const callsOption = (cell: string) => passage.has(spaced(cell), 'options');
  const compared = header.slice(1);
  if (compared.length > 1 && ((header[0] === '' && !isLabel(rows[0]?.[0] ?? '')) || compared.every(callsOption)))
    return [
      {
        form: 'table',
        members: compared.map((cell, at) => ({ index: index + at / header.length, name: () => toSafe(cell) })),
      },
    ];

  const isNaming = (_title: string, column: number) =>
    new Set(rows.map((row) => row[column])).size === rows.length &&
    rows.every((row) => (row[column] ?? '').length > 1 && !isLabel((row[column] ?? '').replace(/^\S+ /, '')));
  const column = Math.max(0, header.findIndex(isNaming));
  const cellOf = (row: readonly string[], at: number) =>
    [header[at], row[at - 1]].reduce<string>((name, lead) => safeAfter(`${lead ?? ''}:`, name), toSafe(row[at] ?? ''));
  const isSlight = rows.every((row) => row.length > column + 1 && (row[column] ?? '').length < SLIGHT_NAME_CHARS);
  const isOptions = callsOption(header[0] ?? '');
  const members = rows.map((row, at) => ({
    index: index + 2 + at,
    label: column > 0 ? /(?:^|[ #])(\d{1,2}|[A-H])[.)]?$/.exec(row[0] ?? '')?.[1] : undefined,
    name: () => cellOf(row, column) + (isSlight && !isOptions ? `, ${cellOf(row, row.length - 1)}` : ''),
  }));
  return [{ form: isOptions ? 'options' : 'table', word: '', members }];
}

// A permission request's call, arranged once for each surface that draws it.
import type { Detail, FileDiff, PermissionRequest } from '../answers.ts';
import { compareLines, type DiffRun, linesOf } from './compare.ts';
import { isAllCrlf, type Row, rowsOf } from './rows.ts';

export interface Section {
  file: string;
  notes: string[];
  added: number;
  removed: number;
  rows: Row[];
  /** How wide its line numbers are. */
  digits: number;
}

export interface Field {
  name: string;
  value: string;
}

export type Body =
  | { is: 'command'; text: string }
  | { is: 'patch'; files: string[]; text: string }
  | { is: 'fields'; fields: Field[] }
  | { is: 'changes'; sections: Section[] };

export interface Remark {
  /** Our own words, which `quoted` completes. */
  words: string;
  quoted: string;
  isCode?: boolean;
}

export function bodyOf({ detail, diffs }: Pick<PermissionRequest, 'detail' | 'diffs'>): Body {
  if (diffs) return { is: 'changes', sections: diffs.map((diff) => sectionOf(diff)) };
  switch (detail.type) {
    case 'command':
      return { is: 'command', text: detail.command };
    case 'patch':
      return { is: 'patch', files: detail.files, text: detail.patch };
    case 'input':
      return { is: 'fields', fields: fieldsOf(detail.input) };
    case 'edit':
      return { is: 'changes', sections: excerptsOf(detail) };
  }
}

/** What must be read before the call. */
export function cautionsOf({ changed, whyNoDiff }: PermissionRequest): string[] {
  return [
    ...(changed ? ['A file has changed since this was first shown. Read it again.'] : []),
    ...(whyNoDiff ? [`${whyNoDiff} This is the call as the agent wrote it.`] : []),
  ];
}

export function remarksOf({ subagent, reason, pattern, description }: PermissionRequest): Remark[] {
  const remarks = [
    { words: 'Asked by the subagent ', quoted: subagent, isCode: true },
    { words: 'Why it asks: ', quoted: reason },
    { words: 'Matches your pattern ', quoted: pattern, isCode: true },
    { words: 'The agent says: ', quoted: description },
  ];
  return remarks.flatMap(({ quoted, ...remark }) => (quoted ? { ...remark, quoted } : []));
}

function sectionOf({ file, notes, runs }: FileDiff, isExcerpt = false): Section {
  const rows = rowsOf(runs, isExcerpt);
  const count = (kind: DiffRun['is']) => rows.reduce((sum, { is }) => sum + Number(is === kind), 0);
  const all = isAllCrlf(runs) ? [...notes, 'Lines end in CRLF'] : notes;
  const lines = rows.reduce((sum, row) => sum + (row.is === 'fold' ? row.lines.length : 1), 0);
  const digits = isExcerpt ? 0 : String(lines).length;
  return { file, notes: all, added: count('added'), removed: count('removed'), rows, digits };
}

function excerptsOf({ file, changes }: Extract<Detail, { type: 'edit' }>): Section[] {
  return changes.map(({ before, after, everywhere }) => {
    if (before === undefined)
      return sectionOf({ file, notes: ['Writes the whole file'], runs: compareLines('', after) });
    // That both stop in the middle of a line is nothing to point out.
    const end = before.endsWith('\n') || after.endsWith('\n') ? '' : '\n';
    const runs = compareLines(before && before + end, after && after + end);
    return sectionOf({ file, notes: everywhere ? ['Replaces every occurrence'] : [], runs }, true);
  });
}

/** A text stands as it is, unless it could pass for a number, for another kind of value, or for less than it is. */
function fieldsOf(input: unknown): Field[] {
  const isRecord = typeof input === 'object' && input !== null && !Array.isArray(input);
  const isPlain = (value: unknown): value is string =>
    typeof value === 'string' &&
    (linesOf(value).length > 1 || !/^(true|false|null|[-+.\de]*)$|^["[{\s]|\s$/.test(value));
  return Object.entries(isRecord ? input : input === undefined ? {} : { input }).map(([name, value]) => ({
    name: /^[\w.-]+$/.test(name) ? name : JSON.stringify(name),
    value: isPlain(value) ? value : JSON.stringify(value, null, 2),
  }));
}

// What the client's tools would make of a file. It keeps a byte order mark, so that is on neither side.
import type { PermissionRequest } from '../../core/answers.ts';
import { compareLines, linesOf } from '../../core/call/compare.ts';
import { counted } from '../../core/call/rows.ts';
import { asObject } from '../../system/json.ts';
import { type FileChange, MAX_COMPARED_BYTES, type ReadText, Unforeseeable } from '../changes.ts';
import { cellChange } from './notebook.ts';

export function claudeChanges({ tool, detail }: PermissionRequest, read: ReadText): FileChange[] | undefined {
  const readBare: ReadText = (file) => read(file)?.replace(/^\uFEFF/, '');
  if (tool === 'NotebookEdit' && detail.type === 'input') return [cellChange(asObject(detail.input), readBare)];
  if (detail.type !== 'edit') return undefined;
  const { file, changes } = detail;
  const before = readBare(file);
  const notes = before === undefined ? ['New file'] : [];
  let text = before ?? '';
  for (const { before: sought, after, everywhere } of changes) {
    if (sought === undefined || (sought === '' && text.trim() === '')) {
      if (before !== undefined) notes.push('Writes over the whole file');
      text = after;
      continue;
    }
    const { result, count } = replace(text, sought, after, everywhere);
    if (everywhere) notes.push(`Replaces ${count > 1 ? 'all ' : ''}${counted(count, 'occurrence')}`);
    text = result;
  }
  return [{ file, notes, before: before ?? '', after: text }];
}

const countOf = (text: string, part: string) => text.split(part).length - 1;
const straight = (text: string) => text.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");

/** The client matches as if lines ended in LF, and as if all quotes were straight where nothing else matches. */
function replace(raw: string, sought: string, wanted: string, everywhere = false) {
  const text = raw.replaceAll('\r\n', '\n');
  const start = text.includes(sought) ? text.indexOf(sought) : straight(text).indexOf(straight(sought));
  if (start < 0 || sought === '') throw new Unforeseeable('The text to replace is not in the file.');
  const found = text.slice(start, start + sought.length);
  if (!everywhere && countOf(text, found) > 1)
    throw new Unforeseeable('The text to replace is in the file more than once.');
  // What is deleted takes its line's ending along.
  const old = wanted === '' && !found.endsWith('\n') && text.includes(`${found}\n`) ? `${found}\n` : found;
  const fresh = found === sought ? wanted : curledLike(found, wanted);
  const kept = text.split(old);
  const count = kept.length - 1;
  if (text.length + count * (fresh.length - old.length) > MAX_COMPARED_BYTES)
    throw new Unforeseeable('The file would grow too large to compare.');
  return { result: text === raw ? kept.join(fresh) : endedLike(raw, kept.join(fresh)), count };
}

/** A line that stays keeps its ending. A new one gets CRLF if most have it, unless it replaces one that had not. */
function endedLike(raw: string, text: string): string {
  const withCrlf = (lines: string) => lines.replace(/\r?\n/g, '\r\n');
  const [crlfs, all] = [countOf(raw, '\r\n'), countOf(raw, '\n')];
  if (crlfs === all) return withCrlf(text);
  const lines = linesOf(raw);
  let [passed, replaced] = [0, ''];
  const runs = compareLines(raw.replaceAll('\r\n', '\n'), text).map((run) => {
    if (run.is === 'added') return crlfs * 2 > all && !/(?<!\r)\n/.test(replaced) ? withCrlf(run.text) : run.text;
    const start = passed;
    passed += linesOf(run.text).length;
    const original = lines.slice(start, passed).join('');
    replaced = run.is === 'removed' ? original : '';
    return run.is === 'same' ? original : '';
  });
  return runs.join('');
}

/** The new text takes on the kinds of curly quote that the old one has. */
function curledLike(found: string, text: string): string {
  const kinds = { '"': /[“”]/.test(found) && '“”', "'": /[‘’]/.test(found) && '‘’' };
  return text.replace(/["']/g, (quote, index) => {
    const pair = kinds[quote as keyof typeof kinds];
    return pair ? pair.charAt(/^[ \t\r\n([{—–]?$/.test(text.charAt(index - 1)) ? 0 : 1) : quote;
  });
}

// What NotebookEdit would do to one cell.
import { asList, asObject, asText, type JsonObject, parseJson } from '../../system/json.ts';
import { type FileChange, type ReadText, Unforeseeable } from '../changes.ts';

/** A cell's last line has no ending as a rule, so that is nothing to point out. */
const asLines = (source: string) => source && `${source}\n`;

export function cellChange(input: JsonObject, read: ReadText): FileChange {
  const { notebook_path: file, new_source: source, cell_id: id, cell_type: type, edit_mode: mode = 'replace' } = input;
  if (typeof file !== 'string' || typeof source !== 'string' || !/^(replace|insert|delete)$/.test(`${mode}`))
    throw new Unforeseeable('This kind of change to a notebook is not known.');
  const { cells: listed } = asObject(parseJson(read(file) ?? ''));
  if (!Array.isArray(listed)) throw new Unforeseeable('The file is not a notebook.');
  const cells = listed.map(asObject);
  const change = (notes: string[], before: string, after: string) => ({
    file,
    notes,
    before: asLines(before),
    after: asLines(after),
  });
  const inserts = `Inserts a ${asText(type) ?? 'code'} cell`;
  if (mode === 'insert' && !id) return change([`${inserts} at the start`], '', source);

  const named = cells.findIndex((cell) => cell.id === id);
  const index = named >= 0 ? named : Number(/^cell-(\d+)$/.exec(`${id}`)?.[1]);
  const cell = id ? cells[index] : undefined;
  if (!cell) throw new Unforeseeable('The notebook has no such cell.');
  const name = `${asText(cell.cell_type)} cell ${index + 1} of ${cells.length} (${id})`;
  const before = asText(cell.source) ?? asList(cell.source).join('');
  if (mode === 'insert') return change([`${inserts} after ${name}`], '', source);
  if (mode === 'delete') return change([`Deletes ${name}`], before, '');
  const notes = [
    `Replaces ${name}`,
    ...(type && type !== cell.cell_type ? [`Makes it a ${type} cell`] : []),
    ...(asList(cell.outputs).length > 0 ? ['Clears its output'] : []),
  ];
  return change(notes, before, source);
}

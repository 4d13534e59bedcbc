// The parts of a patch in Codex's own format.
import { Unforeseeable } from '../changes.ts';

export interface Chunk {
  /** A line that comes before it in the file. */
  after?: string;
  lines: { sign: string; text: string }[];
  isAtEnd?: boolean;
}

export interface FilePatch {
  action: string;
  file: string;
  movedTo?: string;
  chunks: Chunk[];
}

/** Whatever is not plainly of the format is refused, since Codex might read it in another way. */
export function parsePatch(patch: string): FilePatch[] {
  const unknown = new Unforeseeable('The patch is in a form that is not known.');
  const [first, ...lines] = patch.trim().split(/\r?\n/);
  if (first?.trim() !== '*** Begin Patch' || lines.pop()?.trim() !== '*** End Patch') throw unknown;
  const files: FilePatch[] = [];
  for (const line of lines) {
    const current = files.at(-1);
    const chunk = current?.chunks.at(-1);
    const [, action, path] = /^\*\*\* (Add File|Update File|Delete File|Move to): (\S.*)$/.exec(line.trimEnd()) ?? [];
    const isUpdate = current?.action === 'Update File';
    if (action && path && action !== 'Move to') files.push({ action, file: path, chunks: [] });
    else if (action && isUpdate && !chunk && !current.movedTo) current.movedTo = path;
    else if (isUpdate && chunk && line.trimEnd() === '*** End of File') chunk.isAtEnd = true;
    else if (isUpdate && /^@@( |$)/.test(line)) current.chunks.push({ after: line.slice(3).trimEnd(), lines: [] });
    else if (chunk?.isAtEnd && line === '') continue;
    else if (current && !chunk?.isAtEnd && (isUpdate ? /^([-+ ]|$)/ : /^\+/).test(line) && !/^ +\*\*\* /.test(line)) {
      const each = { sign: line.charAt(0) || ' ', text: line.slice(1) };
      if (chunk) chunk.lines.push(each);
      else current.chunks.push({ lines: [each] });
    } else throw unknown;
  }
  if (files.length === 0) throw unknown;
  return files;
}

import { existsSync } from 'node:fs';
import { readStart } from '../system/files.ts';
import { whyMissing } from '../system/missing-file.ts';
import type { Paths } from '../system/paths.ts';
import { parsePatterns } from './parse.ts';
import type { PatternFile } from './types.ts';

const MAX_BYTES = 1024 * 1024;

/** The file is the switch: patterns are on while it is there, even empty. */
export const hasPatterns = (paths: Pick<Paths, 'patterns'>) => existsSync(paths.patterns);

/** Undefined when there is no file. Throws when there is one that cannot be read. */
export function readPatterns(paths: Pick<Paths, 'patterns' | 'home'>): PatternFile | undefined {
  const start = readStart(paths.patterns, MAX_BYTES);
  const cause = !start && whyMissing(paths.patterns);
  if (cause) throw new Error(`${paths.patterns}: ${cause}`);
  if (!start?.cut) return start && parsePatterns(start.text, paths.home);
  const lines = start.text.split('\n');
  const file = parsePatterns(lines.slice(0, -1).join('\n'), paths.home);
  file.problems.push({ line: lines.length, text: '', cause: 'the file is over 1 MB, and is not read from here on' });
  return file;
}

export const describeProblem = (
  paths: Pick<Paths, 'patterns'>,
  { line, text, cause }: PatternFile['problems'][number],
) => [`${paths.patterns}, line ${line}`, text, cause].filter(Boolean).join(': ');

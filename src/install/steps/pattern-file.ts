import { DEFAULT_PATTERNS } from '../../patterns/defaults.ts';
import { describeProblem } from '../../patterns/file.ts';
import { importRules } from '../../patterns/import.ts';
import { parsePatterns } from '../../patterns/parse.ts';
import { whyMissing } from '../../system/missing-file.ts';
import type { Env } from '../../system/paths.ts';
import { assertReplaceable, BACKUP_DETAIL, naming, readUserFile, replaceUserFile } from '../../system/user-file.ts';
import { AGENTS } from '../agents.ts';
import { whyPatternsAreQuiet } from '../quiet-patterns.ts';
import { listStrings } from '../settings-read.ts';
import type { Plan, SetupContext } from '../types.ts';

/** Seeds patterns.txt if it is absent. A file that is there changes only with `merge`, and only grows. */
export function planPatternFile({ paths, env }: SetupContext, { merge }: { merge: boolean }): Partial<Plan> {
  const file = paths.patterns;
  const draft = () => {
    const before = naming(file, () => readUserFile(file));
    const entries = before === undefined || merge ? askRules(env) : [];
    const date = new Date().toLocaleDateString('sv'); // The local date, as YYYY-MM-DD.
    return { before, ...importRules(before ?? DEFAULT_PATTERNS, entries, { home: paths.home, date }) };
  };
  const { before, text, added, skipped } = draft();
  const cause = before === undefined && whyMissing(file);
  if (cause) throw new Error(`${file}: ${cause}. Mend that, then run this again.`);
  const notes = [
    ...skipped.map(({ entry, cause }) => `No pattern stands for ${entry}, so that was not imported: ${cause}.`),
    ...parsePatterns(text, paths.home).problems.map((problem) => describeProblem(paths, problem)),
    ...whyPatternsAreQuiet(env).map(({ cause, fix }) => `${cause}. ${fix}`),
  ];
  if (text === before) return { notes };
  naming(file, () => assertReplaceable(file));
  const defaults = parsePatterns(DEFAULT_PATTERNS).patterns.map(({ rule }) => rule);
  const details = [
    before === undefined && `ask about ${defaults.join(', ')}`,
    added.length > 0 && `import ${added.join(', ')} from permissions.ask`,
    ...(before === undefined ? AGENTS.map(({ patterns }) => patterns?.caveat) : []),
    before !== undefined && BACKUP_DETAIL,
  ].filter((detail) => typeof detail === 'string');
  const apply = () => {
    const now = draft();
    if (now.text !== now.before) naming(file, () => replaceUserFile(file, now.text));
  };
  return { changes: [{ summary: `${before === undefined ? 'Create' : 'Edit'} ${file}`, details, apply }], notes };
}

function askRules(env: Env): string[] {
  return AGENTS.flatMap(({ patterns, settingsFile }) => {
    const file = settingsFile(env);
    return patterns ? naming(file, () => listStrings(readUserFile(file), patterns.importFrom)) : [];
  });
}

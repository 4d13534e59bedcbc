import { DEFAULT_PATTERNS } from '../../patterns/defaults.ts';
import { describeProblem } from '../../patterns/file.ts';
import { importRules } from '../../patterns/import.ts';
import { parsePatterns } from '../../patterns/parse.ts';
import { whyMissing } from '../../system/missing-file.ts';
import { assertReplaceable, BACKUP_DETAIL, naming, readUserFile, replaceUserFile } from '../../system/user-file.ts';
import { whyPatternsAreQuiet } from '../agents.ts';
import type { AgentSetup, SetupPlan, SetupScope } from '../types.ts';

/** Seeds patterns.txt if it is absent. A file that is there changes only with `merge`, and only grows. */
export function planPatternFile(
  agents: readonly AgentSetup[],
  { paths, env }: SetupScope,
  { merge }: { merge: boolean },
): Partial<SetupPlan> {
  const file = paths.patterns;
  const supports = agents.flatMap(({ patterns }) => patterns ?? []);
  const draft = () => {
    const before = naming(file, () => readUserFile(file));
    const entries = before === undefined || merge ? supports.flatMap(({ imports }) => imports.read(env)) : [];
    const date = new Date().toLocaleDateString('sv'); // The local date, as YYYY-MM-DD.
    return { before, ...importRules(before ?? DEFAULT_PATTERNS, entries, { home: paths.home, date }) };
  };
  const { before, text, added, skipped } = draft();
  const cause = before === undefined && whyMissing(file);
  if (cause) throw new Error(`${file}: ${cause}. Mend that, then run this again.`);
  const notes = [
    ...skipped.map(({ entry, cause }) => `No pattern stands for ${entry}, so that was not imported: ${cause}.`),
    ...parsePatterns(text, paths.home).problems.map((problem) => describeProblem(paths, problem)),
    ...whyPatternsAreQuiet(agents, env).map(({ cause, fix }) => `${cause}. ${fix}`),
  ];
  if (text === before) return { notes };
  naming(file, () => assertReplaceable(file));
  const defaults = parsePatterns(DEFAULT_PATTERNS).patterns.map(({ rule }) => rule);
  const details = [
    before === undefined && `ask about ${defaults.join(', ')}`,
    added.length > 0 && `import ${added.join(', ')} from ${supports.map(({ imports }) => imports.name).join(' and ')}`,
    ...(before === undefined ? supports.map(({ caveat }) => caveat) : []),
    before !== undefined && BACKUP_DETAIL,
  ].filter((detail) => typeof detail === 'string');
  const apply = () => {
    const now = draft();
    if (now.text !== now.before) naming(file, () => replaceUserFile(file, now.text));
  };
  return { changes: [{ summary: `${before === undefined ? 'Create' : 'Edit'} ${file}`, details, apply }], notes };
}

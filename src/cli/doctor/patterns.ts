import { AGENT_SETUPS } from '../../agents/kits.ts';
import { whyPatternsAreQuiet } from '../../install/agents.ts';
import { describeProblem, readPatterns } from '../../patterns/file.ts';
import { type Check, fail, warn } from '../../system/check.ts';
import { counted } from '../../system/count.ts';
import { errorMessage } from '../../system/files.ts';
import type { Env, Paths } from '../../system/paths.ts';

const name = 'Patterns';

/** Checks patterns.txt, and whether new sessions would ask. Each agent's `hooks` step checks the pattern hook. */
export function checkPatterns(paths: Paths, env: Env): Check[] {
  try {
    const file = readPatterns(paths);
    if (!file) return [];
    const mend = 'Mend or remove it: it does not ask as it was meant to. docs/patterns.md has the syntax.';
    return [
      { name, status: 'ok', detail: `${counted(file.patterns.length, 'rule')} in ${paths.patterns}` },
      ...file.problems.map((problem) => warn(name, describeProblem(paths, problem), mend)),
      ...whyPatternsAreQuiet(AGENT_SETUPS, env).map(({ cause, fix }) => warn(name, cause, fix)),
    ];
  } catch (error) {
    return [fail(name, errorMessage(error), `Make ${paths.patterns} a file that you can read.`)];
  }
}

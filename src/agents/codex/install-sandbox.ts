// Setup's step for the file of rules that lets notes and questions out of Codex's sandbox.
import { ownFile } from '../../install/own-file.ts';
import type { SetupScope, SetupStep } from '../../install/types.ts';
import { ok, warn } from '../../system/check.ts';
import { errorMessage } from '../../system/files.ts';
import type { Env, Paths } from '../../system/paths.ts';
import { naming, readUserFile } from '../../system/user-file.ts';
import { inCodexHome, needsQuotes, RULE_PATH, ruleLines } from './install-rule.ts';

const HEADING = '# Written by `nudge setup --sandbox-rule`. `nudge setup --remove` deletes it.';

const linesOf = (text = '') => text.split('\n').flatMap((line) => line.trim() || []);
const ourLines = (paths: Paths) => [HEADING, ...ruleLines(paths)];
const cannotMatch = (paths: Paths) => `Codex's rules cannot match a path that needs quotes, as ${paths.bin} does`;

const rules = ownFile({
  noun: 'the rules',
  folder: inCodexHome,
  path: RULE_PATH,
  text: (paths) => `${ourLines(paths).join('\n')}\n`,
  isEdited: (found, paths) => linesOf(found).some((line) => !ourLines(paths).includes(line)),
});

function hasRules({ env, paths }: SetupScope): boolean {
  const lines = linesOf(readUserFile(rules.file(env)));
  return ruleLines(paths).every((rule) => lines.includes(rule));
}

export const sandboxStep = (hasSkill: (env: Env) => boolean): SetupStep => ({
  install(context) {
    const { env, paths } = context;
    if (needsQuotes(paths)) return { notes: [`${cannotMatch(paths)}, so notes and questions stay in the sandbox.`] };
    const file = rules.file(env);
    const { changes = [] } = naming(file, () => hasRules(context)) ? {} : rules.install(context);
    const summary = `Let notes and questions out of the sandbox, in ${file}`;
    return {
      changes: changes.map(({ details = [], apply }) => ({
        summary,
        details: [...ruleLines(paths), ...details],
        apply,
      })),
    };
  },

  undo: rules.undo,

  // The rules are a choice, so their absence is a fault only when the skill that needs them is installed.
  check(scope) {
    const [name, file, allow] = ['Codex notes', rules.file(scope.env), 'Run `nudge setup --sandbox-rule`.'];
    if (needsQuotes(scope.paths)) return [ok(name, `off, since ${cannotMatch(scope.paths)}`)];
    try {
      if (hasRules(scope)) return [ok(name, `${file} lets them out of the sandbox`)];
    } catch (error) {
      return [warn(name, `${file}: ${errorMessage(error)}`, `Delete the file. ${allow}`)];
    }
    return hasSkill(scope.env)
      ? [warn(name, 'the nudge-ask skill is installed, but the sandbox keeps its questions from you', allow)]
      : [ok(name, 'off; `nudge setup --sandbox-rule` lets the agent word its own nudge')];
  },
});

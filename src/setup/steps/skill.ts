import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ASK_SKILL_MARK, ASK_SKILL_NAME } from '../../agents/ask-skill.ts';
import { listFolder } from '../../system/files.ts';
import type { Env } from '../../system/paths.ts';
import type { AskInstall, SetupContext, Step } from '../types.ts';
import { assertReplaceable, isLink, naming, removeIfEmpty } from '../user-file.ts';
import { writeWhole } from '../write-whole.ts';

/** Undefined unless setup wrote the file. */
function readOurs(file: string): string | undefined {
  try {
    const text = readFileSync(file, 'utf8');
    return text.includes(ASK_SKILL_MARK) ? text : undefined;
  } catch {
    return undefined; // What is missing or unreadable is not ours to touch.
  }
}

function isTaken(file: string): boolean {
  const folder = dirname(file);
  return readOurs(file) === undefined && (isLink(folder) || listFolder(folder).length > 0);
}

const skillFile = (ask: AskInstall, env: Env) => join(ask.skillsFolder(env), ASK_SKILL_NAME, 'SKILL.md');

export const hasSkill = (ask: AskInstall, env: Env) => readOurs(skillFile(ask, env)) !== undefined;

/** The `nudge ask` skill, in one agent's skills folder. */
export function skillStep(ask: AskInstall): Step {
  const fileOf = ({ env }: SetupContext) => skillFile(ask, env);
  return {
    shared: false,

    install(context) {
      const file = fileOf(context);
      const skill = ask.skill(context.paths);
      if (naming(file, () => isTaken(file))) {
        const note = `${dirname(file)} holds another skill, which stays. For ours, move it and run \`nudge setup --ask\`.`;
        return { notes: [note] };
      }
      if (readOurs(file) === skill) return {};
      naming(file, () => assertReplaceable(file));
      const apply = () => {
        if (!isTaken(file)) writeWhole(file, skill);
      };
      return { changes: [{ summary: `${existsSync(file) ? 'Update' : 'Write'} the skill ${file}`, apply }] };
    },

    undo(context) {
      const file = fileOf(context);
      const apply = () => {
        if (readOurs(file) === undefined) return;
        rmSync(file);
        for (const folder of [dirname(file), dirname(dirname(file))]) removeIfEmpty(folder);
      };
      return readOurs(file) === undefined ? {} : { changes: [{ summary: `Delete the skill ${file}`, apply }] };
    },
  };
}

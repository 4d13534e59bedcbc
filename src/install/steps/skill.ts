import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ASK_SKILL_MARK, ASK_SKILL_NAME } from '../../agents/ask-skill.ts';
import { isBackupName, withBackup } from '../../system/backups.ts';
import { listFolder } from '../../system/files.ts';
import type { Env } from '../../system/paths.ts';
import {
  assertReplaceable,
  BACKUP_DETAIL,
  isLink,
  naming,
  removeIfEmpty,
  replaceUserFile,
} from '../../system/user-file.ts';
import { writeWhole } from '../../system/write-whole.ts';
import type { AskInstall, SetupContext, Step } from '../types.ts';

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
  return readOurs(file) === undefined && (isLink(folder) || !listFolder(folder).every(isBackupName));
}

const skillFile = (ask: AskInstall, env: Env) => join(ask.skillsFolder(env), ASK_SKILL_NAME, 'SKILL.md');

export const hasSkill = (ask: AskInstall, env: Env) => readOurs(skillFile(ask, env)) !== undefined;

/** The `nudge ask` skill, in one agent's skills folder. One with other words may hold the person's, and is backed up. */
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
        if (isTaken(file)) return;
        if (existsSync(file)) replaceUserFile(file, skill);
        else writeWhole(file, skill);
      };
      const [verb, details] = existsSync(file) ? ['Update', [BACKUP_DETAIL]] : ['Write', []];
      return { changes: [{ summary: `${verb} the skill ${file}`, details, apply }] };
    },

    undo(context) {
      const file = fileOf(context);
      const isEdited = () => readOurs(file) !== ask.skill(context.paths);
      const apply = () => {
        if (readOurs(file) === undefined) return;
        if (isEdited()) withBackup(file, readFileSync(file), () => rmSync(file));
        else rmSync(file);
        for (const folder of [dirname(file), dirname(dirname(file))]) removeIfEmpty(folder);
      };
      if (readOurs(file) === undefined) return {};
      return { changes: [{ summary: `Delete the skill ${file}`, details: isEdited() ? [BACKUP_DETAIL] : [], apply }] };
    },
  };
}

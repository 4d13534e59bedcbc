import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  assertReplaceable,
  BACKUP_DETAIL,
  naming,
  readUserFile,
  removeIfEmpty,
  replaceUserFile,
} from '../../system/user-file.ts';
import { writeWhole } from '../../system/write-whole.ts';
import type { SandboxInstall, SetupContext, Step } from '../types.ts';

const HEADING = '# Written by `nudge setup --sandbox-rule`. `nudge setup --remove` deletes it.';

const linesOf = (text = '') => text.split('\n').flatMap((line) => line.trim() || []);

export function hasSandboxRules(sandbox: SandboxInstall, { env, paths }: Pick<SetupContext, 'env' | 'paths'>): boolean {
  const lines = linesOf(readUserFile(sandbox.file(env)));
  return sandbox.rules(paths).every((rule) => lines.includes(rule));
}

/** Our own file of rules, in one agent's folder. One that holds any other line is backed up before it is replaced. */
export function sandboxRulesStep(sandbox: SandboxInstall): Step {
  const read = ({ env, paths }: SetupContext) => {
    const file = sandbox.file(env);
    const wanted = [HEADING, ...sandbox.rules(paths)];
    const text = naming(file, () => readUserFile(file));
    return { file, wanted, text, isEdited: linesOf(text).some((line) => !wanted.includes(line)) };
  };
  return {
    shared: false,

    install(context) {
      const obstacle = sandbox.obstacle(context.paths);
      if (obstacle) return { notes: [`${obstacle}, so notes and questions stay in the sandbox.`] };
      const { file, wanted, isEdited } = read(context);
      if (hasSandboxRules(sandbox, context)) return {};
      naming(file, () => assertReplaceable(file));
      const text = `${wanted.join('\n')}\n`;
      const apply = () => (read(context).isEdited ? replaceUserFile(file, text) : writeWhole(file, text));
      const details = [...sandbox.rules(context.paths), ...(isEdited ? [BACKUP_DETAIL] : [])];
      return { changes: [{ summary: `Let notes and questions out of the sandbox, in ${file}`, details, apply }] };
    },

    undo(context) {
      const { file, text, isEdited } = read(context);
      if (text === undefined) return {};
      const apply = () => {
        if (read(context).isEdited) replaceUserFile(file, undefined);
        rmSync(file, { force: true });
        removeIfEmpty(dirname(file));
      };
      return { changes: [{ summary: `Delete the rules ${file}`, details: isEdited ? [BACKUP_DETAIL] : [], apply }] };
    },
  };
}

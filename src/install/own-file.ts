// A file that is ours alone in an agent's folder, such as a skill, a list of rules or a plugin.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withBackup } from '../system/backups.ts';
import type { Env, Paths } from '../system/paths.ts';
import { assertReplaceable, BACKUP_DETAIL, naming, removeIfEmpty, replaceUserFile } from '../system/user-file.ts';
import { writeWhole } from '../system/write-whole.ts';
import type { SetupPlan, SetupScope } from './types.ts';

export interface OwnFile {
  /** Completes "Write …" and "Delete …", such as "the skill". */
  noun: string;
  /** The agent's folder, which always stays. */
  folder(env: Env): string;
  /** Within `folder`. Removal deletes the folders on this path that it leaves empty. */
  path: string;
  text(paths: Paths): string;
  /** Whether the text that is there may hold the person's work, and so gets a backup. By default, any other text may. */
  isEdited?(found: string, paths: Paths): boolean;
}

export function ownFile({ noun, folder, path, text, isEdited = (found, paths) => found !== text(paths) }: OwnFile) {
  const fileOf = (env: Env) => join(folder(env), path);
  const read = (file: string) => (existsSync(file) ? naming(file, () => readFileSync(file, 'utf8')) : undefined);
  // Asked again when a change is applied, since the person may have edited the file after the plan was shown.
  const needsBackup = ({ env, paths }: SetupScope) => {
    const found = read(fileOf(env));
    return found !== undefined && isEdited(found, paths);
  };
  const detailsOf = (scope: SetupScope) => (needsBackup(scope) ? [BACKUP_DETAIL] : []);
  return {
    file: fileOf,

    install(scope: SetupScope): Partial<SetupPlan> {
      const [file, wanted] = [fileOf(scope.env), text(scope.paths)];
      if (read(file) === wanted) return {};
      naming(file, () => assertReplaceable(file));
      const apply = () => (needsBackup(scope) ? replaceUserFile(file, wanted) : writeWhole(file, wanted));
      const summary = `${existsSync(file) ? 'Update' : 'Write'} ${noun} ${file}`;
      return { changes: [{ summary, details: detailsOf(scope), apply }] };
    },

    undo(scope: SetupScope): Partial<SetupPlan> {
      const file = fileOf(scope.env);
      const apply = () => {
        if (!existsSync(file)) return;
        if (needsBackup(scope)) withBackup(file, readFileSync(file), () => rmSync(file));
        else rmSync(file);
        for (let inner = dirname(path); inner !== '.'; inner = dirname(inner)) {
          removeIfEmpty(join(folder(scope.env), inner));
        }
      };
      if (!existsSync(file)) return {};
      return { changes: [{ summary: `Delete ${noun} ${file}`, details: detailsOf(scope), apply }] };
    },
  };
}

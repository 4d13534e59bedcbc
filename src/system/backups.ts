// The numbered copies that are kept of a person's file. They lie beside a link, not its target, to keep them out of a
// dotfiles repository.
import { lstatSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { errorCode } from './files.ts';

const KEPT = 5;
const MARK = '.nudge-backup-';
/** Settings can hold keys. */
export const OWNER_ONLY = 0o600;

/** Saves `bytes`, then runs `change`. If either fails, the backups are as they were. */
export function withBackup(file: string, bytes: Buffer, change: () => void): void {
  const numbers = backupNumbers(file);
  const backup = file + MARK + ((numbers[0] ?? 0) + 1);
  try {
    writeFileSync(backup, bytes, { mode: OWNER_ONLY, flag: 'wx', flush: true });
    change();
  } catch (error) {
    // A backup that was there first is another process's.
    if (errorCode(error) !== 'EEXIST') rmSync(backup, { force: true });
    throw error;
  }
  const older = numbers.map((number) => file + MARK + number);
  // An empty backup restores nothing, so it takes no real one's place.
  const kept = older.filter(hasContent).slice(0, hasContent(backup) ? KEPT - 1 : KEPT);
  for (const each of older) if (!kept.includes(each)) rmSync(each, { force: true });
}

export const isBackupName = (name: string) => name.includes(MARK);

const hasContent = (file: string) => Boolean(lstatSync(file, { throwIfNoEntry: false })?.size);

/** Newest first. */
function backupNumbers(file: string): number[] {
  const prefix = basename(file) + MARK;
  return readdirSync(dirname(file))
    .filter((name) => name.startsWith(prefix) && /^[1-9]\d*$/.test(name.slice(prefix.length)))
    .map((name) => Number(name.slice(prefix.length)))
    .sort((a, b) => b - a);
}

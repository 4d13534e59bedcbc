import { existsSync } from 'node:fs';
import { readStart, removeFile, replaceFile } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

const MAX_SNOOZE_BYTES = 64;
/** Unix milliseconds, with few enough digits for a `Date`. */
const TIME = /^\d{1,15}$/;

export function isPaused(paths: Paths): boolean {
  return existsSync(paths.pausedFile);
}

/** When the snooze of every session ends, or ended. 0 when there is none. */
export function snoozedUntil(paths: Paths): number {
  try {
    const text = readStart(paths.snoozeFile, MAX_SNOOZE_BYTES)?.text.trim() ?? '';
    return TIME.test(text) ? Number(text) : 0;
  } catch {
    return 0; // A file that cannot be read must not silence anything.
  }
}

/** 0 ends the snooze of every session. */
export function snoozeAll(paths: Paths, until: number): void {
  if (until > 0) replaceFile(paths.snoozeFile, `${until}\n`);
  else removeFile(paths.snoozeFile);
}

import { appendFileSync, renameSync, statSync } from 'node:fs';
import { forOthers } from '../../matcher/private.ts';
import type { LogEntry } from '../core/log-entry.ts';
import { inFolderOf, readStart } from '../system/files.ts';
import { isObject, parseJson } from '../system/json.ts';
import type { Paths } from '../system/paths.ts';

/** The log and the one before it are each about this size at most. */
const ROTATE_AT_BYTES = 512 * 1024;

/** Returns the entry as it was logged. Never throws: there is nowhere left to report that the log cannot be written. */
export function writeLog(paths: Paths, given: Omit<LogEntry, 'at'>, copyTo?: string): LogEntry {
  const entry = withoutSecrets({ at: Date.now(), ...given });
  const line = `${JSON.stringify(entry)}\n`;
  for (const file of copyTo ? [paths.logFile, copyTo] : [paths.logFile]) {
    try {
      if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > ROTATE_AT_BYTES) renameSync(file, `${file}.1`);
      inFolderOf(file, () => appendFileSync(file, line, { mode: 0o600 }));
    } catch {
      // The other file may still take it.
    }
  }
  return entry;
}

export function withoutSecrets(entry: LogEntry): LogEntry {
  const safe = { ...entry };
  for (const field of ['name', 'outcome', 'matched', 'text'] as const) {
    const text = entry[field];
    if (typeof text === 'string') safe[field] = forOthers(text);
  }
  return safe;
}

/** Oldest first. A line that a crash cut short is left out. */
export function readLog({ logFile }: Paths): LogEntry[] {
  const lines = [`${logFile}.1`, logFile].flatMap(
    (file) => readStart(file, 2 * ROTATE_AT_BYTES)?.text.split('\n') ?? [],
  );
  return lines.flatMap((line) => {
    const entry = parseJson(line);
    return isObject(entry) && typeof entry.at === 'number' ? [entry as unknown as LogEntry] : [];
  });
}

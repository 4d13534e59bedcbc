// The patterns that the person has answered with "Always allow". An allow rule of their own is no such answer.
import { readStart } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

const MAX_FILE_BYTES = 1024 * 1024;

export const promotionsFile = (paths: Paths) => `${paths.config}/always-allowed.txt`;

/** A line of the file: the pattern alone, or the pattern with the one call and the settings file that it is lifted for. */
export function promotionLine(pattern: string, only?: { rule: string; file: string }): string {
  return only ? `${pattern} for ${only.rule} in ${only.file}` : pattern;
}

/** A file that cannot be read promotes nothing, so its patterns ask again. */
export function readPromotions(paths: Paths): string[] {
  try {
    const lines = readStart(promotionsFile(paths), MAX_FILE_BYTES)?.text.split(/[\r\n]+/) ?? [];
    return lines.map((line) => line.trim());
  } catch {
    return [];
  }
}

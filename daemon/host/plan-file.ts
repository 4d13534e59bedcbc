import { MAX_REQUEST_LENGTH } from '../../src/core/answers.ts';
import { readStart } from '../../src/system/files.ts';

/** UTF-8 takes three bytes at most for one unit of a string, so a file that is cut here is too long to show. */
const MAX_BYTES = 3 * MAX_REQUEST_LENGTH + 3;

/** What a plan's file holds now. Undefined where the client could not read it either. */
export function readPlan(file: string): string | undefined {
  try {
    return readStart(file, MAX_BYTES)?.text;
  } catch {
    return undefined;
  }
}

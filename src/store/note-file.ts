import { MAX_NOTE_LENGTH, oneLine } from '../core/line.ts';
import { isUtf8Text, readStart } from '../system/files.ts';

/** As much of a public file as is read. */
export const MAX_NOTE_BYTES = 8 * MAX_NOTE_LENGTH;

/** Someone still wants the person, so the nudge stands, and says why it has no words. */
const UNREADABLE = 'Its nudge file cannot be read, because it is not saved as UTF-8.';

/** A public file, which a person or script may have written, as one line. Undefined when there is none. */
export function readNoteFile(file: string, ifUnreadable = UNREADABLE): { text: string; writtenAt: number } | undefined {
  const start = readStart(file, MAX_NOTE_BYTES);
  return start && { text: isUtf8Text(start.bytes) ? oneLine(start.text) : ifUnreadable, writtenAt: start.modifiedAt };
}

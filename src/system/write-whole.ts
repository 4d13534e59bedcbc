import { chmodSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { writeFileSync as writeAtomically } from 'atomically';

const OWNER_WRITE = 0o200;

/**
 * Replaces a file in one move, or throws and leaves nothing behind. Its owner stays, and its mode unless one is given.
 * Node fills the temporary file: the library ignores a short write, so on a nearly full disk it would save half the text.
 */
export function writeWhole(file: string, data: string | Uint8Array, { mode }: { mode?: number } = {}): void {
  let temporary: string | undefined;
  const fill = (created: string) => {
    temporary = created;
    // The copy of a read-only file is read-only too. The library sets the mode again before the move.
    chmodSync(created, statSync(created).mode | OWNER_WRITE);
    writeFileSync(created, data);
  };
  try {
    writeAtomically(file, undefined, { mode, tmpCreated: fill });
  } catch (error) {
    // The library removes the temporary file in the background, and a command may exit before that is done.
    if (temporary) rmSync(temporary, { force: true });
    throw error;
  }
}

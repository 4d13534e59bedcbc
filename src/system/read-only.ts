import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { errorCode } from './files.ts';
import { assertReplaceable, realFile } from './user-file.ts';

const ANY_WRITE = 0o222;
const MOUNTS = '/proc/self/mountinfo';

/** Completes "The file …" when it cannot be replaced, or is not meant to be. */
export function whyReadOnly(file: string): string | undefined {
  try {
    assertReplaceable(file);
    if (!existsSync(file)) return undefined;
    accessSync(file, constants.W_OK);
  } catch (error) {
    if (['EACCES', 'EPERM', 'EROFS'].includes(errorCode(error) ?? '')) return 'is read-only';
    throw error;
  }
  // Root passes the tests above whatever the mode.
  if ((statSync(file).mode & ANY_WRITE) === 0) return 'is read-only';
  return isMountPoint(realFile(file)) ? 'is mounted on its own and cannot be replaced' : undefined;
}

/** A container can mount a single file, and no rename can replace that. Linux lists it with white space in octal. */
function isMountPoint(file: string): boolean {
  if (!existsSync(MOUNTS)) return false;
  const listed = file.replace(/[ \t\n\\]/g, (each) => `\\${each.charCodeAt(0).toString(8).padStart(3, '0')}`);
  return readFileSync(MOUNTS, 'utf8')
    .split('\n')
    .some((line) => line.split(' ')[4] === listed);
}

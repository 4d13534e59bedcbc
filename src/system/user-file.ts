// Reading and replacing a file that belongs to the person.
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmdirSync,
  rmSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { OWNER_ONLY, withBackup } from './backups.ts';
import { errorCode, errorMessage, listFolder } from './files.ts';
import { writeWhole } from './write-whole.ts';

export const BACKUP_DETAIL = 'keep a backup beside it';

/** The two encodings that Claude Code reads. */
const encodingOf = (bytes: Buffer) => (bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8');

/** Undefined when there is no such file. A byte order mark stays in the text, so that it is written back. */
export function readUserFile(file: string): string | undefined {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
  const text = bytes.toString(encodingOf(bytes));
  // Bytes that do not survive decoding would be lost when the text is written back.
  if (Buffer.from(text, encodingOf(bytes)).equals(bytes)) return text;
  throw new Error(`line ${text.slice(0, text.indexOf('\uFFFD')).split('\n').length}: not saved as UTF-8`);
}

/** Runs `work`, and puts the file's name on its failure. */
export function naming<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${file}: ${errorMessage(cause)}. The file was left as it is. Mend it, then run this again.`, {
      cause,
    });
  }
}

export const isLink = (file: string) => lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() === true;

export const linksTo = (link: string, target: string) => isLink(link) && readlinkSync(link) === target;

/** A link to a folder is the person's own arrangement, and stays. */
export function removeIfEmpty(folder: string): void {
  if (!isLink(folder) && listFolder(folder).length === 0) rmdirSync(folder);
}

/** The file that a write lands in, even through a link whose target does not exist yet. */
export function realFile(file: string): string {
  if (existsSync(file)) return realpathSync(file);
  return isLink(file) ? resolve(realpathSync(dirname(file)), readlinkSync(file)) : file;
}

/** Throws unless the file can be replaced, so that setup can stop before its first change. */
export function assertReplaceable(file: string): void {
  let folder = dirname(realFile(file));
  while (!existsSync(folder)) folder = dirname(folder);
  accessSync(folder, constants.W_OK);
}

/** Backs the file up, then replaces it in one move, keeping its mode, encoding and any link to it. No text deletes it. */
export function replaceUserFile(file: string, text: string | undefined): void {
  const target = realFile(file);
  const old = existsSync(target) ? readFileSync(target) : undefined;
  const change = () => {
    if (text === undefined) rmSync(target, { force: true });
    else if (old) writeWhole(target, Buffer.from(text, encodingOf(old)));
    else writeWhole(target, text, { mode: OWNER_ONLY });
  };
  if (old) withBackup(file, old, change);
  else change();
}

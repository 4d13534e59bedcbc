import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  renameSync,
  statSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname } from 'node:path';
import { thisMachine } from './machine.ts';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function isAbsent(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}

export interface FileStart {
  /** Without a byte order mark. */
  text: string;
  bytes: Buffer;
  modifiedAt: number;
  /** The file is longer than `text`. */
  cut: boolean;
}

/** The start of a regular file, or undefined when there is none. Does not block on a named pipe. */
export function readStart(file: string, maxBytes: number): FileStart | undefined {
  let fd: number;
  try {
    // Most files that a hook looks for are missing, and throwing costs many times what this look does.
    if (!statSync(file, { throwIfNoEntry: false })) return undefined;
    fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw error;
  }
  try {
    const stats = fstatSync(fd);
    if (!stats.isFile()) return undefined;
    const buffer = Buffer.allocUnsafe(Math.min(stats.size, maxBytes));
    const bytes = buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, 0));
    const text = bytes.toString();
    return {
      text: text[0] === '\uFEFF' ? text.slice(1) : text,
      bytes,
      modifiedAt: stats.mtimeMs,
      cut: stats.size > maxBytes,
    };
  } finally {
    closeSync(fd);
  }
}

/** Whether the bytes are UTF-8 with no NUL. They may stop in the middle of a character. */
export function isUtf8Text(bytes: Buffer): boolean {
  try {
    const text = bytes.toString();
    // Every hook calls this and `TextDecoder` is slow to load, so it checks only text that looks damaged.
    if (text.includes('\uFFFD')) new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
    return !text.includes('\0');
  } catch {
    return false;
  }
}

const MAX_JSON_BYTES = 4 * 1024 * 1024;

/** Reads JSON that a program wrote. Undefined when the file is missing, unreadable or damaged. */
export function readJson(file: string): unknown {
  try {
    const start = readStart(file, MAX_JSON_BYTES);
    return start && JSON.parse(start.text);
  } catch {
    return undefined;
  }
}

export function makeFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** Runs `create`, and once more with the file's folder in place if that was missing. */
export function inFolderOf(file: string, create: () => void): void {
  try {
    create();
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    makeFolder(dirname(file));
    create();
  }
}

/** A process as a lock or a temporary file names it. Without a machine, the first release wrote that name. */
export interface Writer {
  pid: number;
  machine?: string;
}

/** Only the end of a long name is kept. Sixty characters take 180 bytes at most, which leaves room for the rest. */
export function temporaryOf(file: string, pid: number, machine = thisMachine()): string {
  return `${dirname(file)}/.${basename(file).slice(-60)}.${pid}.${machine}.tmp`;
}

/**
 * Replaces one of our own files in one step, owner-only. It does not sync: the hook cannot wait for the disk.
 * `check` comes just before that step, and stops it by throwing.
 */
export function replaceFile(file: string, text: string | Uint8Array, check?: () => void): void {
  const temporary = temporaryOf(file, process.pid);
  try {
    inFolderOf(temporary, () => writeFileSync(temporary, text, { mode: 0o600 }));
    check?.();
    renameSync(temporary, file);
  } catch (error) {
    removeFile(temporary);
    throw error;
  }
}

/** Whose temporary file this is. Undefined for any other name. */
export function writerOf(fileName: string): Writer | undefined {
  const [, pid, machine] = /^\..+?\.(\d+)(?:\.([a-z]+-[\da-f]+))?\.tmp$/.exec(fileName) ?? [];
  return pid ? { pid: Number(pid), machine } : undefined;
}

/** Undefined unless the file is a link that can be read. */
export function readLink(file: string): string | undefined {
  try {
    return readlinkSync(file);
  } catch {
    return undefined;
  }
}

/** Makes a link unless there is one, and returns the target that stands. Undefined when none can be made. */
export function takeLink(file: string, target: string): string | undefined {
  try {
    inFolderOf(file, () => symlinkSync(target, file));
    return target;
  } catch {
    return readLink(file);
  }
}

/** In Unix milliseconds, of a link itself. 0 for a file that is missing or out of reach. */
export function modifiedAt(file: string): number {
  try {
    return lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  } catch {
    return 0;
  }
}

export function removeFile(file: string): void {
  try {
    // Most files to remove are missing, and a throw costs many times this look.
    if (lstatSync(file, { throwIfNoEntry: false })) unlinkSync(file);
  } catch (error) {
    if (!isAbsent(error)) throw error;
  }
}

export function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (isAbsent(error)) return [];
    throw error;
  }
}

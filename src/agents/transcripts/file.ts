import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';

/** An open regular file, with the size that it had then. The client may go on appending to it. */
export interface OpenFile {
  fd: number;
  size: number;
}

/** Throws what the system reports. Gives undefined for a folder, pipe or device, without waiting on it. */
export function withRegularFile<T>(path: string, use: (file: OpenFile) => T): T | undefined {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOCTTY);
  try {
    const stats = fstatSync(fd);
    return stats.isFile() ? use({ fd, size: stats.size }) : undefined;
  } finally {
    closeSync(fd);
  }
}

/** A session has no transcript until its first prompt, and may never have one. */
export function ifReadable<T>(path: string, read: (file: OpenFile) => T): T | undefined {
  try {
    return withRegularFile(path, read);
  } catch {
    return undefined;
  }
}

/** Fewer bytes come back if the file has shrunk. */
export function readRange({ fd }: OpenFile, start: number, end: number, into?: Buffer): Buffer {
  const buffer = into ?? Buffer.allocUnsafe(end - start);
  return buffer.subarray(0, readSync(fd, buffer, 0, end - start, start));
}

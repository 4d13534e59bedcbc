import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';

/** The kernel gives up on a chain of links at about this length. */
const MOST_LINKS = 40;

/**
 * Where a write to this absolute path would land, even if the file, its folders or a link's target do not exist yet.
 * It looks before each call that could throw, because a hook asks about a hundred missing paths and errors are slow.
 */
export function realPath(path: string, linksLeft = MOST_LINKS): string {
  const existing = attempt(() => existsSync(path) && realpathSync.native(path));
  if (existing) return existing;
  if (dirname(path) === path) return path;
  const folder = realPath(dirname(path), linksLeft);
  const entry = normalized(`${folder}/${basename(path)}`);
  const target = linksLeft > 0 && attempt(() => isLink(entry) && readlinkSync(entry));
  return target ? realPath(resolve(folder, target), linksLeft - 1) : entry;
}

/** A relative path, a closing slash, or a part that is empty, `.` or `..`. */
const UNTIDY = /^(?!\/)|\/\.{0,2}(\/|$)/;

/** As `resolve`, which is slow in a process that has just started, and so is skipped for a path that it would not change. */
export const normalized = (path: string) => (UNTIDY.test(path) ? resolve(path) : path);

const isLink = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();

function attempt<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined; // The path has just gone, or lies under a file or a folder that we may not search.
  }
}

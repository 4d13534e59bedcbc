import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';

/** The kernel gives up on a chain of links at about this length. */
const MOST_LINKS = 40;
const IF_PRESENT = { throwIfNoEntry: false };

/**
 * Where a write to this absolute path would land, even if the file, its folders or a link's target do not exist yet.
 * A hook asks about a hundred missing paths in a few folders. So it looks before each call that could throw, which is
 * slow, and calls that share `realFolders` look up each folder once.
 */
export function realPath(path: string, realFolders = new Map<string, string>(), linksLeft = MOST_LINKS): string {
  const isTidy = !UNTIDY.test(path);
  const [parent, name] = isTidy ? splitTidy(path) : [dirname(path), basename(path)];
  if (parent === path) return resolve(path);
  const folder = realFolders.get(parent) ?? existingPath(parent) ?? realPath(parent, realFolders, linksLeft);
  realFolders.set(parent, folder);
  const entry = isTidy && folder !== '/' ? `${folder}/${name}` : resolve(folder, name);
  try {
    const stats = lstatSync(entry, IF_PRESENT);
    const existing = stats && existingPath(entry);
    if (existing || !stats?.isSymbolicLink() || linksLeft === 0) return existing ?? entry;
    return realPath(resolve(folder, readlinkSync(entry)), realFolders, linksLeft - 1);
  } catch {
    return entry; // It has just gone, or lies under a file or a folder that we may not search.
  }
}

function existingPath(path: string): string | undefined {
  try {
    return existsSync(path) ? realpathSync.native(path) : undefined;
  } catch {
    return undefined; // It has just gone.
  }
}

function splitTidy(path: string): [folder: string, name: string] {
  const slash = path.lastIndexOf('/');
  return [path.slice(0, slash || 1), path.slice(slash + 1)];
}

/** A relative path, a closing slash, or a part that is empty, `.` or `..`. */
const UNTIDY = /^(?!\/)|\/\.{0,2}(\/|$)/;

/** As `resolve`, which is slow in a process that has just started, and so is skipped for a path that it would not change. */
export const normalized = (path: string) => (UNTIDY.test(path) ? resolve(path) : path);

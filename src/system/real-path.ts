import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** The kernel gives up on a chain of links at about this length. */
const MOST_LINKS = 40;

/** Where a write to this absolute path would land, even if the file, its folders or a link's target do not exist yet. */
export function realPath(path: string, linksLeft = MOST_LINKS): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
    const folder = realPath(dirname(path), linksLeft);
    const entry = join(folder, basename(path));
    const target = linksLeft > 0 && linkTarget(entry);
    return target ? realPath(resolve(folder, target), linksLeft - 1) : entry;
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined; // It is missing, or is no link.
  }
}

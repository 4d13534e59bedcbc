// Explains why a file that the person has made is not where we look for it. The hook bundles this.
import { existsSync, lstatSync, readlinkSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { listFolder } from './files.ts';

/**
 * File endings that editors add or people guess. Those of backups are left out, since a backup is set aside on purpose.
 */
const NEAR_ENDING = /^(\.(json[c5]?|js|ya?ml|toml|txt|text|rtf|md|conf))*$/;

/** Files beside `file` that were probably meant for it, such as `config.jsonc`. */
export function nearNames(file: string): string[] {
  const stem = basename(file, extname(file));
  const isNear = (name: string) => name.startsWith(stem) && NEAR_ENDING.test(name.slice(stem.length));
  // A link between the two, or a disk that ignores letter case, makes another name the same file.
  const isOther = (name: string) => name !== basename(file) && !isSameFile(file, join(dirname(file), name));
  return listFolder(dirname(file)).filter((name) => isNear(name.trim().toLowerCase()) && isOther(name));
}

const isSameFile = (a: string, b: string) => existsSync(a) && existsSync(b) && statSync(a).ino === statSync(b).ino;

/** Explains why no regular file is at this path. Undefined when nothing suggests that the person made one. */
export function whyMissing(file: string): string | undefined {
  if (statSync(dirname(file), { throwIfNoEntry: false })?.isFile()) return `${dirname(file)} is a file, not a folder`;
  const target = statSync(file, { throwIfNoEntry: false });
  if (target) return target.isFile() ? undefined : `it is ${target.isDirectory() ? 'a folder, ' : ''}not a file`;
  const dangling = [file, dirname(file)].find(isDangling);
  if (dangling)
    return `${dangling === file ? 'it' : 'its folder'} is a link to ${readlinkSync(dangling)}, which does not exist`;
  const [near] = nearNames(file);
  return near && `there is no such file, and ${near} beside it is not read; rename that to ${basename(file)}`;
}

const isDangling = (path: string) =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() && !statSync(path, { throwIfNoEntry: false });

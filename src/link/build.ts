// Which build a program belongs to, and which of two should run the daemon. The hook shares this.
import { existsSync } from 'node:fs';
import { readJson } from '../system/files.ts';
import { asObject } from '../system/json.ts';
import { compareVersions } from '../system/version.ts';

export interface Build {
  /** A hash of everything in `dist`. */
  id: string;
  version: string;
  /** Unix milliseconds. */
  builtAt: number;
  dist: string;
}

export function asBuild(value: unknown): Build | undefined {
  const { id, version, builtAt, dist } = asObject(value);
  const isWhole = typeof id === 'string' && typeof version === 'string' && typeof builtAt === 'number';
  return isWhole && typeof dist === 'string' ? { id, version, builtAt, dist } : undefined;
}

/** Undefined while the folder is being built or installed, and once it is gone. */
export function readBuild(dist: string): Build | undefined {
  return asBuild({ ...asObject(readJson(`${dist}/build.json`)), dist });
}

/**
 * Whether `ours` should replace the daemon of `running`. Within one folder any other build does, even an older one.
 * Between two folders only the later build does, so that two installed copies cannot keep replacing each other.
 */
export function supersedes(ours: Build | undefined, running: Build | undefined): boolean {
  if (!ours || !running) return ours !== undefined;
  if (ours.dist === running.dist) return ours.id !== running.id;
  if (!existsSync(running.dist)) return true;
  if (ours.id === running.id) return false;
  return (compareVersions(ours.version, running.version) || ours.builtAt - running.builtAt) > 0;
}

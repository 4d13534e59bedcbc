import { delimiter, resolve } from 'node:path';
import { loadWhich } from './on-demand.cjs';
import type { Env } from './paths.ts';

/** Whether a program could be started, without starting it. A relative path counts from HOME. */
export function isInstalled(program: string, env: Env): boolean {
  const name = program.includes('/') ? resolve(env.HOME ?? '/', program) : program;
  return findProgram(name, { PATH: env.PATH ?? '/usr/bin:/bin' }) !== undefined;
}

/** The full path of a program on PATH, or else in one of `otherFolders`. */
export function findProgram(name: string, env: Env, otherFolders: string[] = []): string | undefined {
  // Given no path, `which` would search this process's own, and given an empty one, the working folder.
  const path = [env.PATH ?? '/dev/null', ...otherFolders].join(delimiter);
  const found = loadWhich().sync(name, { path, nothrow: true });
  return found ? resolve(found) : undefined;
}

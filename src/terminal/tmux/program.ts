import { resolve } from 'node:path';
import type { Env } from '../../system/paths.ts';
import { findProgram, isInstalled } from '../../system/programs.ts';

/** For a PATH that lacks them, such as that of an editor started from the dock. */
const USUAL_FOLDERS = [
  '/opt/homebrew/bin',
  '/usr/local/bin',
  '/home/linuxbrew/.linuxbrew/bin',
  '/opt/local/bin',
  '/usr/bin',
];

/** PATH goes before the usual folders: its tmux started the person's server, which may refuse another version. */
export function findTmux(env: Env): string {
  const chosen = env.NUDGE_TMUX_PATH;
  if (chosen) {
    const file = resolve(chosen.replace(/^~(?=\/)/, () => env.HOME ?? '~'));
    if (isInstalled(file, env)) return file;
    throw new Error(`NUDGE_TMUX_PATH is ${chosen}, which is not a program. Set it to tmux's full path, or unset it.`);
  }
  const found = findProgram('tmux', env, USUAL_FOLDERS);
  if (!found) throw new Error('tmux was not found. Install it, or set NUDGE_TMUX_PATH to its full path.');
  return found;
}

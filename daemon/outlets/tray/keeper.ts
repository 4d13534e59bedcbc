// Brings the daemon back if it is killed while the tray is up, since the icon would vanish with no word.
import { spawn } from 'node:child_process';
import { distFolder } from '../../../src/system/package.ts';
import type { Env } from '../../../src/system/paths.ts';

/** The read ends when the daemon does. The pause lets its process go, and then any command revives it. */
const SCRIPT = 'read _; sleep 1; exec "$@"';

/** Returns what dismisses the keeper. It is a shell and no part of a helper, so both desktops share it. */
export function startKeeper(env: Env): () => void {
  const command = [process.execPath, `${distFolder}/cli.js`, 'status', '--short'];
  const keeper = spawn('/bin/sh', ['-c', SCRIPT, 'nudge-keeper', ...command], {
    env,
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  keeper.on('error', () => {});
  return () => void keeper.kill('SIGKILL');
}

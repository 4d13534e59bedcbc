import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { callDaemon } from '../link/client.ts';
import { startDaemon } from '../link/daemon.ts';
import { readSessions } from '../store/store.ts';
import { errorMessage } from '../system/files.ts';
import { findPaths } from '../system/paths.ts';
import { CliError } from './cli-error.ts';
import { blockedIn, describeAll } from './overview.ts';
import { pickSession } from './pick-session.ts';
import { SESSION_HELP } from './session-help.ts';
import { labelOf } from './session-label.ts';

/** Long enough for a person to answer a permission prompt of macOS's. */
export const JUMP_TIMEOUT_MS = 60_000;

export function register(program: Command): void {
  program
    .command('jump')
    .description("raise a session's window, tab and pane")
    .argument('[session]', `${SESSION_HELP}; without it, the one that has waited longest`)
    .action(jump);
}

async function jump(wanted: string | undefined): Promise<void> {
  const paths = findPaths(process.env);
  const session =
    wanted === undefined
      ? blockedIn(describeAll(paths, Date.now()))[0]?.record
      : await pickSession(paths, readSessions(paths), wanted);
  if (!session) {
    console.log('No session is waiting.');
    return;
  }
  if (existsSync(paths.stoppedFile)) {
    throw new CliError('the daemon raises the window, and it was told to stop. Run `nudge daemon start`.');
  }
  await startDaemon(paths, process.env);
  // Silent when it works: tmux's run-shell would cover the pane with any output.
  await callDaemon(paths, 'jump', { session: session.id }, JUMP_TIMEOUT_MS).catch((error: unknown) => {
    throw new CliError(`could not jump to ${labelOf(session)}: ${errorMessage(error)}`);
  });
}

import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { oneLine } from '../core/line.ts';
import { callDaemon } from '../link/client.ts';
import { startDaemon } from '../link/daemon.ts';
import { readSessions } from '../store/store.ts';
import { errorMessage } from '../system/files.ts';
import { findPaths, type Paths } from '../system/paths.ts';
import { CliError } from './cli-error.ts';
import { linkWarnings, nobodyWaits } from './link-warnings.ts';
import { blockedIn, describeAll, identityIn, withRemote } from './overview.ts';
import { inReach, pickSession } from './pick-session.ts';
import { SESSION_HELP } from './session-help.ts';
import { labelOf } from './session-label.ts';
import { settledRemotes } from './settled-remotes.ts';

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
      ? await longestWaiter(paths)
      : inReach(await pickSession(paths, readSessions(paths), wanted), 'its terminal cannot be found');
  if (!session) return;
  if (existsSync(paths.stoppedFile)) {
    throw new CliError('the daemon raises the window, and it was told to stop. Run `nudge daemon start`.');
  }
  await startDaemon(paths, process.env);
  // Silent when it works: tmux's run-shell would cover the pane with any output.
  await callDaemon(paths, 'jump', { session: session.id }, JUMP_TIMEOUT_MS).catch((error: unknown) => {
    throw new CliError(`could not jump to ${labelOf(session)}: ${oneLine(errorMessage(error))}`);
  });
}

/** Says so when there is none. */
async function longestWaiter(paths: Paths) {
  const remotes = await settledRemotes(paths);
  const [first] = blockedIn(withRemote(describeAll(paths, Date.now()), remotes));
  if (!first) console.log([nobodyWaits(remotes.links), ...linkWarnings(remotes.links, Date.now())].join('\n'));
  return first && identityIn(first);
}

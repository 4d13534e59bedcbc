// What `nudge run` and `nudge sessions attach` do with the person's terminal.

import { errorMessage } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { poll } from '../system/poll.ts';
import { CliError } from './cli-error.ts';
import { attachRun } from './runs/attach.ts';
import { hasEnded } from './runs/list.ts';
import { type Run, readEnding } from './runs/record.ts';

/** An agent that ends this soon has printed its help or a refusal, which its pane took along. */
const AT_ONCE_MS = 10_000;
/** How long a command that has nothing else to wait for stays to see that happen. */
export const WATCH_MS = 3000;
/** By SIGHUP, SIGINT or SIGTERM: someone meant it to end. */
const ASKED_TO_END = [129, 130, 143];

export const hasTerminal = () => Boolean(process.stdin.isTTY && process.stdout.isTTY);

export const howToAttach = ({ id }: Run) => `From a terminal, attach with: nudge sessions attach ${id}`;

export async function enterRun(paths: Paths, run: Run): Promise<void> {
  const ended = () => hasEnded(paths, run);
  try {
    const how = await attachRun(run, process.env);
    if (how === 'switched') await poll(ended, run.createdAt + AT_ONCE_MS - Date.now());
    else if (!ended()) console.log(`It keeps running. Come back with: nudge sessions attach ${run.id}`);
  } catch (error) {
    if (!ended()) throw new CliError(`session ${run.id} is running, but attaching failed (${errorMessage(error)}).`);
  }
  if (ended()) reportEnding(paths, run);
}

/** Prints the agent's last screen where the person had no chance to read it, and passes its failure on. */
export function reportEnding(paths: Paths, run: Run): void {
  const ending = readEnding(paths, run.id);
  if (!ending) throw new CliError(`the tmux pane of session ${run.id} was closed.`);
  const { status, screen, at } = ending;
  const failed = status !== 0 && !ASKED_TO_END.includes(status);
  if (screen && failed) console.error(screen);
  if (screen && status === 0 && at - run.createdAt < AT_ONCE_MS) console.log(screen);
  if (status !== 0) throw new CliError(`${run.agent} exited with status ${status}.`, status);
}

import type { Command } from 'commander';
import { counted } from '../system/count.ts';
import { errorMessage } from '../system/files.ts';
import { type Env, findPaths, type Paths } from '../system/paths.ts';
import { listAncestors } from '../system/process.ts';
import { tmux } from '../terminal/tmux/command.ts';
import { reachDaemon, readQueue } from './answer/sending.ts';
import { Sitting } from './answer/sitting.ts';
import { openTerminal, type Tty } from './answer/terminal.ts';
import { linesOf, oneLine } from './answer/text.ts';
import { CliError, usageError } from './cli-error.ts';
import { linkWarnings, nobodyWaits } from './link-warnings.ts';
import { refuseAgents } from './person-only.ts';
import { inReach, type Match, pickLiveSession } from './pick-session.ts';
import { readRemotes } from './remotes.ts';
import { hasTerminal } from './run-terminal.ts';
import { SESSION_HELP } from './session-help.ts';
import { labelOf } from './session-label.ts';
import { settledRemotes } from './settled-remotes.ts';

const LEFT_EXIT_CODE = 130;
const WAKE_MS = 60_000;

export function register(program: Command): void {
  program
    .command('answer')
    .description('show the next prompt here, and take your answer')
    .argument('[session...]', `${SESSION_HELP}; without it, any session`)
    .addHelpText('after', "\nAs a popup, in tmux.conf:\n  bind-key A display-popup -E -w 90% -h 80% 'nudge answer'")
    .action((words: string[]) => answer(words.join(' ') || undefined));
}

/** What is printed at the end. `more` counts the prompts that the person may go on to. */
interface Report {
  lines: string[];
  exitCode: number;
  more?: number;
}

async function answer(wanted: string | undefined): Promise<void> {
  const { env } = process;
  const paths = findPaths(env);
  if (!hasTerminal()) {
    await refuseAgents(paths, env);
    throw usageError('`nudge answer` needs a terminal. A script can use `nudge reply` or `nudge deny`.');
  }
  const terminal = openTerminal();
  const isPopup = await isInPopup(env);
  for (let goesOn = true; goesOn; ) {
    const { lines, exitCode, more } = await sit(paths, terminal, wanted);
    terminal.leave();
    for (const line of lines) (exitCode === 0 ? console.log : console.error)(line);
    process.exitCode = exitCode;
    goesOn = isPopup && lines.length > 0 && (await linger(terminal, Boolean(more)));
  }
  terminal.close();
}

/** Below a tmux server, but in none of its panes. TMUX_PANE does not tell, since a server may have inherited it. */
async function isInPopup(env: Env): Promise<boolean> {
  const listed = await tmux([['list-panes', '-a', '-F', '#{pid} #{pane_pid}']], env).catch(() => '');
  const own = [process, ...listAncestors()].map(({ pid }) => String(pid));
  const rows = listed.split('\n').map((row) => row.split(' ').map((pid) => own.includes(pid)));
  return rows.some(([isServer]) => isServer) && !rows.some(([, isPane]) => isPane);
}

async function sit(paths: Paths, terminal: Tty, wanted: string | undefined): Promise<Report> {
  let sitting: Sitting | undefined;
  const unsent = () => sitting?.unsent.flatMap((text) => ['', 'You had typed:', ...linesOf(text)]) ?? [];
  try {
    await refuseAgents(paths, process.env);
    const session =
      wanted === undefined
        ? undefined
        : inReach(await pickLiveSession(paths, wanted), 'it cannot be answered from here');
    await reachDaemon(paths);
    await settledRemotes(paths);
    sitting = new Sitting(paths, terminal, session?.id);
    const ending = await sitting.run();
    if (!ending) return { lines: await whyNothing(paths, session), exitCode: 0 };
    if (ending.is !== 'answered') return { lines: unsent(), exitCode: ending.is === 'left' ? LEFT_EXIT_CODE : 0 };
    const more = (await readQueue(paths, session?.id).catch(() => [])).filter(({ prompt }) => prompt).length;
    const rest = more > 0 ? [`${counted(more, 'more prompt')} to answer.`] : [];
    return { lines: [ending.words, ...rest, ...unsent()], exitCode: 0, more };
  } catch (error) {
    const lines = [...linesOf(`nudge: ${errorMessage(error)}`), ...unsent()];
    return { lines, exitCode: error instanceof CliError ? error.exitCode : 1 };
  }
}

async function whyNothing(paths: Paths, session: Match | undefined): Promise<string[]> {
  if (session) return [`Nothing is waiting in ${oneLine(labelOf(session))}.`];
  const { links } = await readRemotes(paths);
  const warnings = linkWarnings(links, Date.now());
  return warnings.length > 0 ? [nobodyWaits(links), ...warnings] : ['Nothing is waiting.'];
}

/** A popup closes with its command, and would take the last words along. True when the person goes on. */
async function linger(terminal: Tty, hasMore: boolean): Promise<boolean> {
  terminal.dropKeys();
  if (!(await terminal.settle())) return false;
  console.log(hasMore ? '\nEnter shows the next. Esc closes this.' : '\nEnter or Esc closes this.');
  for (;;) {
    const { name } = (await terminal.next(WAKE_MS)) ?? {};
    if (name === 'return' || name === 'escape') return hasMore && name === 'return';
  }
}

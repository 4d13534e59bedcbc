import { type Command, InvalidArgumentError } from 'commander';
import { captionOf } from '../core/naming/identity.ts';
import { counted } from '../system/count.ts';
import { findPaths, type Paths } from '../system/paths.ts';
import { CliError } from './cli-error.ts';
import { alignColumns } from './columns.ts';
import { findSessions, onlyMatch } from './pick-session.ts';
import { enterRun, hasTerminal, howToAttach } from './run-terminal.ts';
import { pruneRuns, type RunView, viewRuns } from './runs/list.ts';
import { readEnding } from './runs/record.ts';
import { SESSION_HELP } from './session-help.ts';

const DEFAULT_DAYS = 7;
const LAST_LINES = 20;

export function register(program: Command): void {
  const sessions = program.command('sessions').description('manage the tmux sessions that `nudge run` started');
  sessions
    .command('list')
    .description('list them, newest first')
    .option('--all', 'also those that ended and whose tmux session is gone')
    .option('--json', 'print it as JSON')
    .action(list);
  sessions
    .command('attach')
    .description('attach to one')
    .argument('[id]', `its id or tmux name as listed, or ${SESSION_HELP}; without it, the newest that is running`)
    .action(attach);
  sessions
    .command('prune')
    .description('forget those that have ended')
    .argument('[days]', 'only those that began at least this many days ago', parseDays, DEFAULT_DAYS)
    .action(async (days: number) => {
      const count = await pruneRuns(findPaths(process.env), days, process.env);
      console.log(`Removed ${counted(count, 'ended session')}.`);
    });
}

function parseDays(text: string): number {
  if (!/^\d+$/.test(text.trim())) throw new InvalidArgumentError('Give a whole number of days, 0 or more.');
  return Number(text);
}

async function list({ all, json }: { all?: boolean; json?: boolean }): Promise<void> {
  const views = (await viewRuns(findPaths(process.env), process.env)).filter(
    ({ state, tmuxName }) => all || state !== 'ended' || tmuxName,
  );
  const entries = views.map(({ run, state, name, title, session, tmuxName }) => ({
    id: run.id,
    state,
    agent: run.agent,
    name,
    title,
    project: run.project,
    created: new Date(run.createdAt).toISOString(),
    session: session?.id ?? null,
    tmux: { name: tmuxName ?? run.tmux.name, pane: run.tmux.pane, socket: run.tmux.socket },
  }));
  const rows = views.map((view) => {
    const { run, state, tmuxName = run.tmux.name } = view;
    return [run.id, state, run.agent, captionOf(view), tmuxName];
  });
  if (json) console.log(JSON.stringify(entries, null, 2));
  else if (rows.length === 0) console.log('No session is running. Start one with `nudge run`.');
  else console.log(alignColumns([['ID', 'STATE', 'AGENT', 'NAME', 'TMUX'], ...rows]).join('\n'));
}

async function attach(wanted: string | undefined): Promise<void> {
  const paths = findPaths(process.env);
  const views = await viewRuns(paths, process.env);
  const view =
    wanted === undefined
      ? (views.find(({ state }) => state !== 'ended') ?? views[0])
      : await pick(paths, views, wanted);
  if (!view) throw new CliError('there is no session to attach to. Start one with `nudge run`.');
  const { run, state } = view;
  if (state === 'ended') {
    const ending = readEnding(paths, run.id);
    if (ending?.status && ending.screen) console.error(ending.screen.split('\n').slice(-LAST_LINES).join('\n'));
    const how = ending ? `: ${run.agent} exited with status ${ending.status}` : '';
    throw new CliError(`session ${run.id} has ended${how}. Start another with \`nudge run\`.`);
  }
  if (!hasTerminal()) throw new CliError(`there is no terminal here. ${howToAttach(run)}`);
  await enterRun(paths, run);
}

async function pick(paths: Paths, views: RunView[], wanted: string): Promise<RunView> {
  const start = wanted.trim().toLowerCase();
  const named = views.filter(({ run, tmuxName }) => (tmuxName ?? run.tmux.name) === wanted.trim());
  const direct = named.length > 0 ? named : views.filter(({ run }) => start && run.id.startsWith(start));
  const matches = direct.length > 0 ? direct : await findBySession(paths, views, wanted);
  return onlyMatch(matches, wanted, '`nudge sessions list` shows them.', (view) => [
    view.run.id,
    view.state,
    captionOf(view),
  ]);
}

async function findBySession(paths: Paths, views: RunView[], wanted: string): Promise<RunView[]> {
  const found = await findSessions(
    paths,
    views.flatMap(({ session }) => session ?? []),
    wanted,
  );
  return views.filter(({ session }) => found.some(({ id }) => id === session?.id));
}

import { basename } from 'node:path';
import { sessionName } from '../../core/name.ts';
import { identityOf, printable } from '../../core/naming/identity.ts';
import type { Session } from '../../core/session.ts';
import { readSessions } from '../../store/store.ts';
import type { Env, Paths } from '../../system/paths.ts';
import { isRunning } from '../../system/process.ts';
import { type Run, readEnding, readRuns, removeRun } from './record.ts';
import { onServerOf } from './server.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
const PANE = '#{pane_id} #{pane_pid} #{pane_dead} #{session_attached} #{session_name}';

/** A run as it stands. */
export interface RunView {
  run: Run;
  state: 'attached' | 'detached' | 'ended';
  name: string;
  title: string;
  folder: string;
  /** The agent's own session, once a hook has reported it. */
  session?: Session;
  /** The current name of its tmux session. Absent when that is gone. */
  tmuxName?: string;
  hasDeadPane: boolean;
}

/** Every run, newest first. */
export async function viewRuns(paths: Paths, env: Env): Promise<RunView[]> {
  const sessions = readSessions(paths);
  const servers = new Map<string, ReturnType<typeof readPanes>>();
  const view = async (run: Run): Promise<RunView> => {
    const panes = servers.get(run.tmux.socket) ?? readPanes(run, env);
    servers.set(run.tmux.socket, panes);
    const all = await panes;
    // A later server gives out the same pane ids again.
    const own = all.filter(({ id, pid }) => id === run.tmux.pane && pid === run.process.pid);
    const isAttached = own.some(({ attached }) => attached);
    const session = linkedSession(run, sessions);
    const folder = printable(basename(run.project));
    return {
      run,
      state: hasEnded(paths, run) ? 'ended' : isAttached ? 'attached' : 'detached',
      name: (session && sessionName(session)) || folder,
      title: (session && identityOf(session).title) || folder,
      folder,
      session,
      tmuxName: (own[0] ?? all.find(({ name }) => name === run.tmux.name))?.name,
      hasDeadPane: own.some(({ dead }) => dead),
    };
  };
  return Promise.all(readRuns(paths).map(view));
}

/** tmux is not asked, so that a server which does not answer never makes a live run look ended. */
export function hasEnded(paths: Paths, { id, process }: Run): boolean {
  // Without a start time, the process was gone before it could be recorded, and its pid may be another's by now.
  return !isRunning(process) || (process.started === undefined && readEnding(paths, id) !== undefined);
}

/** The latest, since a client can begin a new session in the same process. */
function linkedSession(run: Run, sessions: Session[]): Session | undefined {
  const isOwn = ({ origin }: Session) => origin?.env.NUDGE_RUN_ID === run.id && origin.env.TMUX_PANE === run.tmux.pane;
  const begun = ({ life, turn }: Session) => life.startedAt ?? turn?.at ?? 0;
  return sessions.filter(isOwn).sort((a, b) => begun(b) - begun(a))[0];
}

/** Removes the ended runs that began at least `days` ago, with any dead pane, and counts them. */
export async function pruneRuns(paths: Paths, days: number, env: Env): Promise<number> {
  const isOld = ({ createdAt }: Run) => days === 0 || Date.now() - createdAt >= days * DAY_MS;
  const stale = (await viewRuns(paths, env)).filter(({ run, state }) => state === 'ended' && isOld(run));
  for (const { run, hasDeadPane } of stale) {
    if (hasDeadPane) await onServerOf(run, [['kill-pane', '-t', run.tmux.pane]], env);
    removeRun(paths, run.id);
  }
  return stale.length;
}

async function readPanes(run: Run, env: Env) {
  const listing = await onServerOf(run, [['list-panes', '-a', '-F', PANE]], env).catch(() => '');
  return listing.split('\n').map((line) => {
    const [id, pid, dead, clients, ...name] = line.split(' ');
    return { id, pid: Number(pid), dead: dead === '1', attached: Number(clients) > 0, name: name.join(' ') };
  });
}

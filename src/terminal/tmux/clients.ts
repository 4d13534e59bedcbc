import { readFile } from 'node:fs/promises';
import { pickVariables, placeVariables } from '../../core/place.ts';
import type { PaneView } from '../../core/viewer.ts';
import { environFromPs } from '../../system/environment.ts';
import type { Env } from '../../system/paths.ts';
import { tmux } from './command.ts';

export interface Pane {
  id: string;
  /** The pane's first process. */
  pid: number;
  window: string;
  /** The tmux sessions that hold the pane's window, which can be linked into several. */
  sessions: string[];
  active: boolean;
  /** The pane's window is zoomed, and shows only its active pane. */
  zoomed: boolean;
}

export interface Client {
  name: string;
  pid: number;
  session: string;
  /** The window that the client shows. */
  window: string;
  /** A control-mode client, such as iTerm2's, draws its panes in windows other than its own. */
  control: boolean;
  /**
   * What the client's terminal last reported. Absent while `focus-events` is off, and before tmux 3.2, which lists no
   * flags.
   */
  focused?: boolean;
  /** When the client last had input, in Unix milliseconds. */
  activeAt: number;
}

export interface Server {
  panes: Pane[];
  clients: Client[];
}

const PANE = 'pane #{pane_id} #{pane_pid} #{window_id} #{session_id} #{pane_active} #{window_zoomed_flag}';
const CLIENT =
  'client #{client_name} #{client_pid} #{session_id} #{window_id} #{client_control_mode} #{focus-events} #{client_flags} #{client_activity}';

export async function readServer(env: Env): Promise<Server> {
  const listing = await tmux(
    [
      ['list-panes', '-a', '-F', PANE],
      ['list-clients', '-F', CLIENT],
    ],
    env,
  );
  const rows = listing.split('\n').map((line) => line.split(' '));
  const rowsOf = (kind: string) => rows.filter(([first]) => first === kind).map((row) => row.slice(1));
  const panes = new Map<string, Pane>();
  for (const [id = '', pid, window = '', session = '', active, zoomed] of rowsOf('pane')) {
    const sessions = [...(panes.get(id)?.sessions ?? []), session];
    panes.set(id, { id, pid: Number(pid), window, sessions, active: active === '1', zoomed: zoomed === '1' });
  }
  const clients = rowsOf('client').map(
    ([name = '', pid, session = '', window = '', control, reportsFocus, flags = '', activity]) => ({
      name,
      pid: Number(pid),
      session,
      window,
      control: control === '1',
      focused: reportsFocus === '1' && flags ? flags.split(',').includes('focused') : undefined,
      activeAt: Number(activity) * 1000,
    }),
  );
  return { panes: [...panes.values()], clients };
}

export function clientsOf(pane: Pane, { clients }: Server): Client[] {
  return clients.filter(({ session }) => pane.sessions.includes(session));
}

export function paneView(pane: Pane, { window, focused }: Client): PaneView {
  return { showsWindow: window === pane.window, paneActive: pane.active, zoomed: pane.zoomed, focused };
}

/**
 * Taken from the pane when the client's variables cannot be read. A stale socket is harmless, since tabs are found by
 * process.
 */
const STAND_INS = ['SSH_CONNECTION', 'KITTY_LISTEN_ON', 'WEZTERM_UNIX_SOCKET'];

/** The variables that name the client's display and terminal, where the system lets us read them. */
export async function clientVariables(pid: number, paneEnv: Env): Promise<Record<string, string>> {
  const environ = await (process.platform === 'darwin'
    ? environFromPs(pid, paneEnv)
    : readFile(`/proc/${pid}/environ`, 'utf8').catch(() => ''));
  const entries = environ.split('\0').map((entry) => entry.split(/=(.*)/s, 2));
  const own = environ ? placeVariables(Object.fromEntries(entries)) : pickVariables(paneEnv, STAND_INS);
  return { ...own, ...pickVariables(paneEnv, ['HOME', 'PATH', 'CLAUDE_CONFIG_DIR']) };
}

import { dirname, isAbsolute, join } from 'node:path';
import { outputOf } from '../../system/run.ts';
import { ASK_MS, SELECT_MS, type Terminal } from './terminal.ts';

interface Pane {
  window_id: number;
  tab_id: number;
  pane_id: number;
  workspace: string;
  /** The pane is the active one of its tab, whether or not that tab is selected. */
  is_active?: boolean;
  tty_name?: string | null;
}

interface Client {
  workspace: string;
  idle_time: { secs: number };
  focused_pane_id: number | null;
}

export const wezterm: Terminal = {
  program: /(^|\/)wezterm-(gui|mux-ser(ver)?)$/,
  async findTab({ tty, emulator }, env) {
    // On macOS the command lies in the application, and need not be on PATH.
    const program = isAbsolute(emulator.program) ? join(dirname(emulator.program), 'wezterm') : 'wezterm';
    // The socket's name gets the current pid, since under tmux the variable may come from an earlier WezTerm.
    const WEZTERM_UNIX_SOCKET = env.WEZTERM_UNIX_SOCKET?.replace(/gui-sock-\d+$/, `gui-sock-${emulator.pid}`);
    const cli = (args: string[], timeoutMs: number) =>
      outputOf(program, ['cli', '--no-auto-start', ...args], { env: { ...env, WEZTERM_UNIX_SOCKET }, timeoutMs });
    const list = async <T>(what: string): Promise<T[]> => JSON.parse(await cli([what, '--format', 'json'], ASK_MS));

    const [panes, clients] = await Promise.all([list<Pane>('list'), list<Client>('list-clients').catch(() => [])]);
    const pane = panes.find(({ tty_name }) => tty_name === tty);
    return (
      pane && {
        selected: isSelected(pane, panes, clients),
        select: () => cli(['activate-pane', '--pane-id', String(pane.pane_id)], SELECT_MS),
        // https://github.com/wezterm/wezterm/issues/3542
        leavesWindow: true,
      }
    );
  },
};

/** WezTerm does not list a window's selected tab, so it is inferred from the pane that last had the focus. */
function isSelected(pane: Pane, panes: Pane[], clients: Client[]): boolean | undefined {
  const [client] = clients
    .filter(({ focused_pane_id }) => focused_pane_id !== null)
    .sort((a, b) => a.idle_time.secs - b.idle_time.secs);
  if (pane.is_active === false || (client?.workspace && client.workspace !== pane.workspace)) return false;
  const inWindow = panes.filter(({ window_id }) => window_id === pane.window_id);
  const focused = inWindow.find(({ pane_id }) => pane_id === client?.focused_pane_id);
  if (focused) return focused.tab_id === pane.tab_id;
  return inWindow.every(({ tab_id }) => tab_id === pane.tab_id) ? pane.is_active : undefined;
}

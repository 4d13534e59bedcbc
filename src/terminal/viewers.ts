// The terminals of this machine's sessions, for a desk that is on another.
import type { Place } from '../core/place.ts';
import { type Login, MOST_VIEWERS, type Viewer } from '../core/viewer.ts';
import { createMemory } from '../system/memory.ts';
import type { Env } from '../system/paths.ts';
import { type ProcessRow, processTable } from '../system/process-table.ts';
import { leaderOf, loginOf } from './logins.ts';
import { clientVariables, paneView, readServer, type Server } from './tmux/clients.ts';
import { socketOf } from './tmux/command.ts';
import { withMarkedPane } from './tmux/marked-pane.ts';
import { attachCommand, selectPane, switchClient } from './tmux/select.ts';

const TABLE_MS = 500;
const SEAT_MS = 15_000;

/** A process's terminal, as of `at`. */
type Seat = { leader?: number; login?: Login; at: number };

/** `ownEnv` is the daemon's environment. A place's variables go over it. */
export function createViewers(ownEnv: Env) {
  const tables = createMemory<Map<number, ProcessRow>>();
  const seats = createMemory<Seat>();
  const servers = createMemory<Server>();

  async function readSeat(pid: number): Promise<Seat> {
    const { list } = processTable(ownEnv);
    const recent = await tables('', TABLE_MS, list);
    const rows = recent.has(pid) ? recent : await tables('', 0, list);
    const [row, at] = [rows.get(pid), Date.now()];
    const leader = row && leaderOf(row, rows);
    const login = leader && loginOf(leader, rows, at);
    if (!leader || login?.via !== 'ssh') return { leader: leader?.pid, login, at };
    const { SSH_CONNECTION = '' } = await clientVariables(leader.pid, ownEnv);
    return { leader: leader.pid, login: { ...login, port: Number(SSH_CONNECTION.split(' ')[1]) || undefined }, at };
  }

  const seatOf = (pid: number) => seats(String(pid), SEAT_MS, () => readSeat(pid));

  async function loginAt(pid: number | undefined): Promise<Login | undefined> {
    const { login, at = 0 } = pid ? await seatOf(pid) : {};
    const aged = (ageMs: number) => ageMs + Math.max(0, Date.now() - at);
    return login && { ...login, ageMs: aged(login.ageMs), otherAgesMs: login.otherAgesMs.map(aged) };
  }

  async function locate(given: Place) {
    const { pid, env: own } = await withMarkedPane(given, { ...ownEnv, ...given.env });
    const [env, socket] = [{ ...ownEnv, ...own }, socketOf(own)];
    if (!pid || !socket) return { pid, env };
    const server = await servers(socket, 0, () => readServer(env)).catch(() => undefined);
    const pane = server?.panes.find(({ id }) => id === own.TMUX_PANE);
    // An editor that was started from a pane hands TMUX on to its own terminals.
    const isInPane = server && pane && (await seatOf(pid)).leader === pane.pid;
    return { pid, env, inTmux: isInPane ? { pane, clients: server.clients } : undefined };
  }

  return {
    /** Those that are attached to the session come first, and of them the one that had input last. */
    async list(place: Place): Promise<Viewer[]> {
      const { pid, inTmux } = await locate(place);
      if (!inTmux) return [{ login: await loginAt(pid) }];
      const { pane, clients } = inTmux;
      const nearest = clients
        .map((client) => ({ client, attached: pane.sessions.includes(client.session) }))
        .sort((a, b) => Number(b.attached) - Number(a.attached) || b.client.activeAt - a.client.activeAt)
        .filter(({ client, attached }) => attached || !client.control)
        .slice(0, MOST_VIEWERS);
      return Promise.all(
        nearest.map(async ({ client, attached }) =>
          client.control
            ? {}
            : { login: await loginAt(client.pid), tmux: { ...paneView(pane, client), client: client.name, attached } },
        ),
      );
    },

    /** Selects the session's pane, and has the tmux client of this name show it. Rejects with a sentence for the person. */
    async select(place: Place, name?: string): Promise<void> {
      const { env, inTmux } = await locate(place);
      if (!inTmux) throw new Error(place.whyUnknown ?? 'It is not in a tmux pane.');
      const { pane, clients } = inTmux;
      const client = clients.find((each) => each.name === name);
      if (client) return switchClient(client, pane, env);
      await selectPane(pane, env);
      if (!clients.some(({ session }) => pane.sessions.includes(session)))
        throw new Error(
          `No terminal is attached to its tmux session. On its machine, run: ${attachCommand(pane, env)}`,
        );
    },
  };
}

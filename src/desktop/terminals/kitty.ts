// https://sw.kovidgoyal.net/kitty/rc_protocol/. Its socket is asked directly, which saves a process on each look.
import { connect } from 'node:net';
import type { Env } from '../../system/paths.ts';
import { outputOf } from '../../system/run.ts';
import { ASK_MS, SELECT_MS, type Terminal } from './terminal.ts';

/** Newer versions call both flags `is_active`. What kitty calls a window is a split. */
interface OsWindow {
  tabs: {
    is_active?: boolean;
    is_active_tab?: boolean;
    windows: { id: number; pid: number; is_active?: boolean; is_active_window?: boolean }[];
  }[];
}

const [START, END] = ['\x1bP@kitty-cmd', '\x1b\\'];
/** The version that we claim is old on purpose, because kitty refuses a client that is newer than itself. */
const VERSION = [0, 14, 2];

export const kitty: Terminal = {
  program: /(^|\/)kitty$/,
  async findTab({ pids, emulator }, env) {
    const named = /^unix:(.+)/.exec(env.KITTY_LISTEN_ON ?? '')?.[1];
    if (!named) return undefined;
    // kitty's socket name ends with its pid. The current pid is tried first, since under tmux the variable may be
    // stale.
    for (const socket of new Set([named.replace(/-\d+$/, `-${emulator.pid}`), named])) {
      const windows: OsWindow[] = JSON.parse((await ask(socket, 'ls', {}, env, ASK_MS).catch(() => undefined)) ?? '[]');
      for (const tab of windows.flatMap(({ tabs }) => tabs)) {
        const split = tab.windows.find(({ pid }) => pids.includes(pid));
        if (!split) continue;
        return {
          selected: (tab.is_active ?? tab.is_active_tab) && (split.is_active ?? split.is_active_window),
          select: () => ask(socket, 'focus-window', { match: `id:${split.id}` }, env, SELECT_MS),
        };
      }
    }
    return undefined;
  },
};

async function ask(
  path: string,
  cmd: string,
  payload: Record<string, string>,
  env: Env,
  timeoutMs: number,
): Promise<string | undefined> {
  // Node 20 cannot reach one of Linux's abstract sockets that another program has named.
  if (path.startsWith('@')) {
    const options = Object.entries(payload).map(([name, value]) => `--${name}=${value}`);
    return outputOf('kitty', ['@', `--to=unix:${path}`, cmd, ...options], { env, timeoutMs });
  }
  const socket = connect({ path, signal: AbortSignal.timeout(timeoutMs) }).setEncoding('utf8');
  socket.write(`${START}${JSON.stringify({ cmd, version: VERSION, payload })}${END}`);
  let reply = '';
  for await (const chunk of socket) {
    reply += chunk;
    if (reply.endsWith(END)) break;
  }
  const { ok, data, error } = JSON.parse(reply.slice(START.length, -END.length));
  if (!ok) throw new Error(`kitty: ${error}`);
  return data;
}

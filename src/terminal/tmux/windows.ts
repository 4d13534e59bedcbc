import type { Landmarks } from '../../core/naming/types.ts';
import type { Env } from '../../system/paths.ts';
import { socketOf, tmux } from './command.ts';

type Window = Landmarks['tmuxWindow'];

/** Naming a window switches its automatic-rename off. */
const PANE = '#{pane_id} #{window_index} #{?automatic-rename,,#{window_name}}';

/** The window of the pane that each `env` names, with one question to each server. Never rejects. */
export function windowsOf(envs: Env[]): Promise<Window[]> {
  const servers = new Map<string, Promise<Map<string, Window>>>();
  const find = async (env: Env) => {
    const socket = socketOf(env);
    if (!socket || !env.TMUX_PANE) return undefined;
    const panes = servers.get(socket) ?? readPanes(env);
    servers.set(socket, panes);
    return (await panes).get(env.TMUX_PANE);
  };
  return Promise.all(envs.map(find));
}

async function readPanes(env: Env): Promise<Map<string, Window>> {
  const listing = await tmux([['list-panes', '-a', '-F', PANE]], env).catch(() => '');
  const rows = [...listing.matchAll(/^(%\d+) (\d+) ?(.*)$/gm)];
  return new Map(rows.map(([, pane = '', index = '', name]) => [pane, { index, name: name || undefined }]));
}

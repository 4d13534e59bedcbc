import type { Place } from '../../core/place.ts';
import type { Env } from '../../system/paths.ts';
import { type Client, clientVariables, type Pane, readServer, type Server } from '../../terminal/tmux/clients.ts';
import type { Platform } from '../platform.ts';
import { type BackendWindow, type Lineage, lineageFromProc } from './backend.ts';
import { chooseWindow, ownedWindows } from './choose.ts';
import { workspaceNames } from './workspace.ts';

/**
 * The process that occupies a terminal or editor, with its window. Under tmux it is a tmux client, and otherwise the
 * agent.
 */
export interface Occupant {
  place: Place;
  env: Env;
  lineage: Lineage;
  window?: BackendWindow;
  /** The windows of the nearest process that has any, whether or not one could be chosen. */
  owned: BackendWindow[];
  inEditor: boolean;
  /** Why the windows could not be listed. */
  failure?: Error;
}

/** Never rejects, so that one tmux client whose display is out of reach does not hide the others. */
export async function findOccupant(platform: Platform, place: Place, env: Env): Promise<Occupant> {
  const { WINDOWID, TERM_PROGRAM, CLAUDE_CODE_SSE_PORT, TMUX, STY, ZELLIJ } = place.env;
  const saysEditor = TERM_PROGRAM === 'vscode' || CLAUDE_CODE_SSE_PORT !== undefined;
  const unseen: Occupant = { place, env, lineage: { pids: [] }, owned: [], inEditor: saysEditor };
  const backend = platform.windows(env);
  if ('unavailable' in backend) {
    // Without a window backend, the terminal may still be able to report and select its tab.
    return { ...unseen, lineage: lineageFromProc(place.pid ?? 0) };
  }
  try {
    const lineage: Lineage = place.pid ? await backend.lineage(place.pid, env) : { pids: [] };
    const [windows, folders] = await Promise.all([backend.list(lineage, env), workspaceNames(place.project, env)]);
    const inEditor = saysEditor || windows.some(({ editor }) => editor);
    const window = chooseWindow(windows, {
      ...lineage,
      windowId: WINDOWID && String(Number(WINDOWID)),
      trustWindowId: !(saysEditor || TMUX || STY || ZELLIJ),
      folders,
      inEditor,
      title: place.title,
      typedInWindow: place.typedInWindow,
    });
    return { place, env, lineage, window, owned: ownedWindows(windows, lineage.pids), inEditor };
  } catch (error) {
    return { ...unseen, failure: error as Error };
  }
}

/** Uses the tmux client's own variables, since a pane's describe the terminal in which the server was first started. */
export async function findClientOccupant(
  platform: Platform,
  { pid }: Client,
  place: Place,
  env: Env,
): Promise<Occupant> {
  const clientEnv = await clientVariables(pid, env);
  return findOccupant(platform, { ...place, pid, env: clientEnv }, clientEnv);
}

/** The occupant of the session's own process and, if that process is really in a tmux pane, the pane and its server. */
export async function findOccupantAndPane(
  platform: Platform,
  place: Place,
  env: Env,
): Promise<{ direct: Occupant; inTmux?: { server: Server; pane: Pane } }> {
  // Outside tmux, or once its server has gone, there is no pane.
  const [direct, server] = await Promise.all([
    findOccupant(platform, place, env),
    readServer(env).catch(() => undefined),
  ]);
  const pane = server?.panes.find(({ id }) => id === env.TMUX_PANE);
  return server && pane && isInPane(direct, pane) ? { direct, inTmux: { server, pane } } : { direct };
}

/** An editor or terminal that was started from a pane inherits TMUX without being in it. */
export function isInPane({ owned, lineage: { pids } }: Occupant, pane: Pane): boolean {
  return owned.length === 0 && (pids.length === 0 || pids.includes(pane.pid));
}

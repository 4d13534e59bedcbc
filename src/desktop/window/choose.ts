import { showsFolder, showsSession } from './title.ts';

export interface WindowFacts {
  id: string;
  pid?: number;
  /** Absent when it could not be read. */
  title?: string;
  /** The terminal devices of its tabs, where the application tells. */
  ttys?: string[];
}

export interface Clues {
  /** The session's process and those above it, nearest first. */
  pids: number[];
  tty?: string;
  /**
   * The terminal's WINDOWID. Programs started from that terminal inherit it, so it may name a window that is not the
   * session's.
   */
  windowId?: string;
  /** Whether `windowId` may stand alone, when no process above the session has a window. */
  trustWindowId?: boolean;
  /** Names of folders that an editor would show, likeliest first. */
  folders?: string[];
  inEditor?: boolean;
  title?: string;
  typedInWindow?: string;
}

/** The windows of the nearest process that has any. */
export function ownedWindows<W extends WindowFacts>(windows: W[], pids: number[]): W[] {
  const owner = pids.find((pid) => windows.some((window) => window.pid === pid));
  return owner === undefined ? [] : windows.filter((window) => window.pid === owner);
}

/** The one window that the clues leave. Never a guess: naming the wrong window is worse than naming none. */
export function chooseWindow<W extends WindowFacts>(windows: W[], clues: Clues): W | undefined {
  const { tty, windowId, folders = [], title, typedInWindow } = clues;
  if (tty && windows.some((window) => window.ttys)) {
    return breakTie(
      windows.filter((window) => window.ttys?.includes(tty)),
      typedInWindow,
    );
  }
  const owned = ownedWindows(windows, clues.pids);
  const named = (owned.length === 0 && clues.trustWindowId ? windows : owned).find(({ id }) => id === windowId);
  if (named) return named;

  /** Keeps the windows whose title matches. The window of the last prompt also stays if its title cannot be read. */
  const narrow = (among: W[], matches: (title: string) => boolean): W[] | undefined =>
    among.some((window) => window.title && matches(window.title))
      ? among.filter((window) => (window.title === undefined ? window.id === typedInWindow : matches(window.title)))
      : undefined;
  // code-server's terminals descend from its server, and not from the browser that shows them.
  const served = windows.filter((window) => clues.inEditor && window.title?.endsWith(' - code-server'));
  const byFolder = folders
    .map((folder) =>
      narrow(owned.length > 0 ? owned : served, (text) => showsFolder(text, folder, clues.inEditor === true)),
    )
    .find(Boolean);
  const left = byFolder ?? owned;
  const byTitle = title ? narrow(left, (text) => showsSession(text, title)) : undefined;
  return breakTie(byTitle ?? left, typedInWindow);
}

export function breakTie<W extends { id: string }>(windows: W[], typedInWindow: string | undefined): W | undefined {
  const distinct = new Set(windows.map(({ id }) => id));
  return distinct.size === 1 ? windows[0] : windows.find(({ id }) => id === typedInWindow);
}

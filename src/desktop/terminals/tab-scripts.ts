// These functions run inside osascript, as those of ../macos/scripts.ts do. Each needs Automation for its terminal.

type Column<T> = { [Key in keyof T]: () => T[Key] };
type TabColumns = { tty: string[]; selected: boolean[] };

declare function Application(bundle: 'com.apple.Terminal'): {
  running(): boolean;
  windows: {
    id(): (number | null)[];
    tabs: Column<{ tty: string[][]; selected: boolean[][] }>;
    byId(id: number): { tabs: Column<TabColumns> & Record<number, { processes(): string[] }> };
  };
};
declare function Application(bundle: 'com.googlecode.iterm2'): {
  running(): boolean;
  windows: { id(): number[]; tabs: { sessions: { tty(): (string[][] | null)[] } } };
};

/** A scripted window's id is its number in the window list. `selected` is an index of `ttys`. */
export function readTerminalWindows(_input: object): { id: string; ttys: string[]; selected: number }[] {
  const terminal = Application('com.apple.Terminal');
  // Asking Terminal anything else would launch it.
  if (!terminal.running()) return [];
  const { windows } = terminal;
  const listed = windows.id();
  const ids = listed.filter((id) => id !== null);
  // Terminal can list a window that has no id. A query of all windows is unreliable then, so each is asked alone.
  const whole = ids.length === listed.length;
  const ttys = whole ? windows.tabs.tty() : ids.map((id) => windows.byId(id).tabs.tty());
  const selected = whole ? windows.tabs.selected() : ids.map((id) => windows.byId(id).tabs.selected());
  const isShared = (tty: string) => ttys.flat().filter((other) => other === tty).length > 1;
  return ids.map((id, index) => ({
    id: String(id),
    // A tab whose shell has ended still names its device, which macOS gives to the next tab.
    ttys: (ttys[index] ?? []).map((tty, tab) =>
      isShared(tty) && !windows.byId(id).tabs[tab]?.processes().length ? '' : tty,
    ),
    selected: (selected[index] ?? []).indexOf(true),
  }));
}

export function readItermWindows(_input: object): { id: string; ttys: string[] }[] {
  const iterm = Application('com.googlecode.iterm2');
  if (!iterm.running()) return [];
  const ttys = iterm.windows.tabs.sessions.tty();
  return iterm.windows.id().map((id, index) => ({ id: String(id), ttys: (ttys[index] ?? []).flat() }));
}

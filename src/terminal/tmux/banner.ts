// All that a banner replaces is kept in tmux's own user options, so any daemon can put it back.

import type { Env } from '../../system/paths.ts';
import { tmux } from './command.ts';

export interface Banner {
  label: string;
  /** The person's own `pane-border-format`, in which each `{label}` is replaced. */
  format?: string;
}

/** Numbered colours, since many terminals draw a bold `black` as grey. */
const DEFAULT_FORMAT = '#[align=centre,fg=colour16,bg=colour220,bold] ● {label} ● #[default]';
const FORMAT = 'pane-border-format';
const STATUS = 'pane-border-status';
/** On a pane with a banner: whether its format was its `own` or `inherited`. */
const FORMAT_WAS = '@nudge-format-was';
const KEPT_FORMAT = '@nudge-kept-format';
/** On a window whose borders were off: whether that setting was its `own` or `inherited`. */
const STATUS_WAS = '@nudge-status-was';
/** These versions have one format for a whole window, and overwrite it when they are told to set a pane's. */
const SHARES_FORMAT = /^(2\.|3\.[0-2](?!\d))/;

export async function showBanner({ label, format = DEFAULT_FORMAT }: Banner, env: Env): Promise<void> {
  const pane = env.TMUX_PANE;
  if (!pane) throw new Error('The session is not in a tmux pane.');
  const options = await tmux(
    [
      ['display-message', '-p', '-t', pane, `#{${STATUS}} #{${FORMAT_WAS}} #{version}`],
      ['show-options', '-pq', '-t', pane, FORMAT],
      ['show-options', '-wq', '-t', pane, STATUS],
    ],
    env,
  );
  const [first = '', ...own] = options.split('\n');
  const [status, isUp, version = ''] = first.split(' ');
  if (SHARES_FORMAT.test(version)) throw new Error(`A banner needs tmux 3.3 or later, and this is ${version}.`);
  const origin = (option: string) => (own.some((line) => line.startsWith(option)) ? 'own' : 'inherited');
  const set = (flags: string, option: string, value: string) => ['set-option', flags, '-t', pane, option, value];
  const text = format.split('{label}').join(asText(label));
  await tmux(
    [
      // -F copies the value inside tmux, byte for byte, without expanding it.
      ...(isUp ? [] : [set('-pF', KEPT_FORMAT, `#{${FORMAT}}`), set('-p', FORMAT_WAS, origin(FORMAT))]),
      set('-p', FORMAT, text),
      ...(status === 'off' ? [set('-w', STATUS_WAS, origin(STATUS)), set('-w', STATUS, 'top')] : []),
    ],
    env,
  );
}

export async function clearBanner(env: Env): Promise<void> {
  const fields = `#{pane_id} #{window_id} #{${FORMAT_WAS}} #{${STATUS_WAS}}`;
  const listing = await tmux([['list-panes', '-a', '-F', fields]], env).catch((error: Error) => {
    // A server that has gone took its banners along.
    if (/not in tmux|no server running|error connecting/.test(error.message)) return '';
    throw error;
  });
  const panes = listing.split('\n').map((line) => {
    const [id = '', window = '', formatWas, statusWas] = line.split(' ');
    return { id, window, formatWas, statusWas };
  });
  const pane = panes.find(({ id, formatWas }) => id === env.TMUX_PANE && formatWas);
  const stillNeeded = panes.filter(({ id, formatWas }) => formatWas && id !== pane?.id).map(({ window }) => window);
  // Every window is looked at, since the pane may have been closed or moved out of its own.
  const windows = new Map(
    panes
      .filter(({ window, statusWas }) => statusWas && !stillNeeded.includes(window))
      .map(({ window, statusWas }) => [window, statusWas]),
  );
  const commands = [
    ...(pane ? restoreFormat(pane.id, pane.formatWas) : []),
    ...[...windows].flatMap(([window, was]) => restoreStatus(window, was)),
  ];
  if (commands.length > 0) await tmux(commands, env);
}

function restoreFormat(pane: string, was: string | undefined): string[][] {
  const unset = (option: string) => ['set-option', '-pu', '-t', pane, option];
  const restore = was === 'own' ? ['set-option', '-pF', '-t', pane, FORMAT, `#{${KEPT_FORMAT}}`] : unset(FORMAT);
  return [restore, unset(FORMAT_WAS), unset(KEPT_FORMAT)];
}

function restoreStatus(window: string, was: string | undefined): string[][] {
  const unset = (option: string) => ['set-option', '-wu', '-t', window, option];
  return [was === 'own' ? ['set-option', '-w', '-t', window, STATUS, 'off'] : unset(STATUS), unset(STATUS_WAS)];
}

/** A border's format goes through strftime too, and the label may sit inside a conditional. */
function asText(label: string): string {
  return label
    .replace(/\p{Cc}/gu, ' ')
    .replace(/[#,}]/g, '#$&')
    .replaceAll('%', '%%');
}

import type { Env } from '../../system/paths.ts';
import type { Rect } from '../window/slot.ts';
import { ask, property } from './tools.ts';

export interface Geometry {
  /** Without the window manager's decorations. */
  inner: Rect;
  frame: Rect;
  /** The point of the frame that a move request positions, as ICCCM 4.1.2.3 names it. */
  gravity: string;
  inView: boolean;
  /** The window spans its monitor's width, and will not move sideways. */
  pinned: boolean;
}

const PROPERTIES = ['_NET_FRAME_EXTENTS', '_NET_WM_STATE', '_NET_WM_DESKTOP', 'WM_NORMAL_HINTS'];
const ALL_DESKTOPS = String(0xffffffff);

/** Reads the geometry from xwininfo, because wmctrl and xdotool count the title bar twice. */
export async function readGeometry(id: string, env: Env): Promise<Geometry> {
  const [info, properties, root] = await Promise.all([
    ask('xwininfo', ['-id', id], env),
    ask('xprop', ['-id', id, ...PROPERTIES], env),
    ask('xprop', ['-root', '_NET_CURRENT_DESKTOP'], env),
  ]);
  const inner = parseInner(info);
  const extents = property(properties, '_NET_FRAME_EXTENTS')?.split(',').map(Number) ?? [];
  const [left = 0, right = 0, top = 0, bottom = 0] = extents;
  const state = property(properties, '_NET_WM_STATE') ?? '';
  const desktop = property(properties, '_NET_WM_DESKTOP') ?? ALL_DESKTOPS;
  const onThisDesktop = desktop === ALL_DESKTOPS || desktop === (property(root, '_NET_CURRENT_DESKTOP') ?? desktop);
  return {
    inner,
    frame: {
      x: inner.x - left,
      y: inner.y - top,
      width: inner.width + left + right,
      height: inner.height + top + bottom,
    },
    gravity: /window gravity: (\w+)/.exec(properties)?.[1] ?? 'NorthWest',
    inView: onThisDesktop && /^ {2}Map State: IsViewable$/m.test(info) && !state.includes('_HIDDEN'),
    pinned: /_MAXIMIZED_HORZ|_FULLSCREEN/.test(state),
  };
}

export async function readInner(id: string, env: Env): Promise<Rect> {
  return parseInner(await ask('xwininfo', ['-id', id], env));
}

function parseInner(info: string): Rect {
  const field = (label: string) => {
    const value = new RegExp(`^ {2}${label}: +(-?\\d+)$`, 'm').exec(info)?.[1];
    if (value === undefined) throw new Error(`xwininfo gave no "${label}".`);
    return Number(value);
  };
  const [x, y] = [field('Absolute upper-left X'), field('Absolute upper-left Y')];
  return { x, y, width: field('Width'), height: field('Height') };
}

export async function readMonitors(env: Env): Promise<Rect[]> {
  // Without --current, xrandr polls the hardware, which is slow and can blank a screen.
  const listing = await ask('xrandr', ['--current', '--listactivemonitors'], env);
  return [...listing.matchAll(/ (\d+)\/\d+x(\d+)\/\d+\+(-?\d+)\+(-?\d+)/g)].map(([, width, height, x, y]) => ({
    x: Number(x),
    y: Number(y),
    width: Number(width),
    height: Number(height),
  }));
}

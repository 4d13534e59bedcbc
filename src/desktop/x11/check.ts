import { type Check, warn } from '../../system/check.ts';
import type { Env } from '../../system/paths.ts';
import { isInstalled } from '../../system/programs.ts';
import { ask, property } from './tools.ts';

const DEBIAN_PACKAGES = {
  wmctrl: 'wmctrl',
  xdotool: 'xdotool',
  xwininfo: 'x11-utils',
  xprop: 'x11-utils',
  xrandr: 'x11-xserver-utils',
};

/** Gives no check when idle time can be read, through xprintidle or GNOME's D-Bus service. */
export function checkIdleTime(env: Env): Check[] {
  if (isInstalled('xprintidle', env) || env.XDG_CURRENT_DESKTOP?.split(':').includes('GNOME')) return [];
  const detail =
    'Without xprintidle, reminders are spoken while you look at the session, and pushed only once you lock.';
  return [{ name: 'idle time', status: 'warn', detail, fix: 'On Debian or Ubuntu: sudo apt install xprintidle' }];
}

export async function checkX11(env: Env): Promise<Check> {
  const name = 'windows';
  const missing = Object.entries(DEBIAN_PACKAGES).filter(([program]) => !isInstalled(program, env));
  if (missing.length > 0) {
    const packages = new Set(missing.map(([, debianPackage]) => debianPackage));
    return warn(
      name,
      `The colour and the shake need ${missing.map(([program]) => program).join(', ')}.`,
      `Install them. On Debian or Ubuntu: sudo apt install ${[...packages].join(' ')}`,
    );
  }
  const root = await ask('xprop', ['-root', '_NET_SUPPORTING_WM_CHECK'], env).catch(() => undefined);
  if (root === undefined) {
    return warn(
      name,
      `Display ${env.DISPLAY} cannot be opened.`,
      'Check DISPLAY and XAUTHORITY where the agent starts.',
    );
  }
  if (!property(root, '_NET_SUPPORTING_WM_CHECK')) {
    return warn(
      name,
      `No window manager lists the windows of ${env.DISPLAY}.`,
      'Run a window manager that supports EWMH.',
    );
  }
  return { name, status: 'ok', detail: `X11 on ${env.DISPLAY}` };
}

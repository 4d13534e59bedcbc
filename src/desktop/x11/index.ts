import { createMemory } from '../../system/memory.ts';
import type { Env } from '../../system/paths.ts';
import { type BackendWindow, lineageFromProc, type WindowBackend } from '../window/backend.ts';
import { checkIdleTime, checkX11 } from './check.ts';
import { readGeometry, readMonitors } from './geometry.ts';
import { shake } from './shake.ts';
import { ask, property } from './tools.ts';

/** A line of wmctrl's list: id, desktop, pid, machine and title. */
const LISTED_WINDOW = /^(0x[\da-f]+) +-?\d+ +(\d+) +\S+ ?(.*)$/gm;

/** Window lists are cached, since every session on a display gets the same one. */
const listings = createMemory<string>();

/** Window ids are decimal here, as in WINDOWID. */
export const x11: WindowBackend = {
  lineage: async (pid) => lineageFromProc(pid),
  async list(_lineage, env) {
    const read = () => listings(env.DISPLAY ?? '', 0, () => ask('wmctrl', ['-u', '-l', '-p'], env));
    // wmctrl gives up if any window closes while it reads the list.
    const listing = await read().catch((error: Error) =>
      error.message.includes(': exit ') ? read() : Promise.reject(error),
    );
    return [...listing.matchAll(LISTED_WINDOW)].map(([, id, pid, title]) => ({
      ...handle(String(Number(id)), env),
      pid: Number(pid) || undefined,
      title,
    }));
  },
  async front(env) {
    const active = property(await ask('xprop', ['-root', '_NET_ACTIVE_WINDOW'], env), '_NET_ACTIVE_WINDOW');
    const id = Number.parseInt(active ?? '', 16);
    return id ? String(id) : undefined;
  },
  check: async (env) => [...checkIdleTime(env), await checkX11(env)],
};

function handle(id: string, env: Env): BackendWindow {
  return {
    id,
    async locate() {
      // Without xrandr there is no colour, but the window can still be shaken.
      const [{ frame, inView }, monitors] = await Promise.all([
        readGeometry(id, env),
        readMonitors(env).catch(() => []),
      ]);
      return inView ? { frame, monitors } : undefined;
    },
    shake: () => shake(id, env),
    async raise() {
      // wmctrl switches to the window's workspace first, and the window manager restores a minimised window.
      await ask('wmctrl', ['-i', '-a', id], env);
    },
  };
}

import type { Place } from '../../core/place.ts';
import type { Env } from '../../system/paths.ts';
import { readServer } from '../../terminal/tmux/clients.ts';
import type { Platform } from '../platform.ts';
import { findClientOccupant, findOccupant } from './occupant.ts';

/**
 * The processes of every terminal that could show the session. Each client of its tmux server counts, since one key can
 * switch it there.
 */
export async function terminalPids(platform: Platform, place: Place, env: Env): Promise<number[]> {
  const server = place.env.TMUX ? await readServer(env).catch(() => undefined) : undefined;
  const occupants = await Promise.all([
    findOccupant(platform, place, env),
    ...(server?.clients ?? []).map((client) => findClientOccupant(platform, client, place, env)),
  ]);
  return occupants.flatMap(({ lineage, window }) => [...lineage.pids, ...(window?.pid ? [window.pid] : [])]);
}

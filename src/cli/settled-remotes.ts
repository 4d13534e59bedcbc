import { loadLinkNames } from '../config/hook-config.ts';
import { settledStatus } from '../link/daemon.ts';
import type { Paths } from '../system/paths.ts';
import { poll } from '../system/poll.ts';
import { type KnownRemotes, readRemotes } from './remotes.ts';

const SETTLE_MS = 3000;

/** As `readRemotes`, but a daemon that has only just been started gets the time to listen and to connect. */
export async function settledRemotes(paths: Paths): Promise<KnownRemotes> {
  if (loadLinkNames(paths).length === 0 || !(await settledStatus(paths))) return readRemotes(paths);
  const settled = await poll(async () => {
    const remotes = await readRemotes(paths, SETTLE_MS);
    return remotes.links.every(({ state }) => state !== 'connecting') && remotes;
  }, SETTLE_MS);
  return settled || readRemotes(paths, SETTLE_MS);
}

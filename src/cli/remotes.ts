// The sessions of other machines, which only the daemon knows. With no link in config.json, it is not asked.
import { loadLinkNames } from '../config/hook-config.ts';
import { callDaemon } from '../link/client.ts';
import type { Remotes } from '../link/protocol.ts';
import type { Paths } from '../system/paths.ts';

const NO_DAEMON = 'The daemon here, which keeps the links, does not answer.';

/** A link whose daemon does not answer is down, since nobody knows when. */
export type KnownLink = Omit<Remotes['links'][number], 'since'> & { since?: number };
export type KnownRemotes = Omit<Remotes, 'links'> & { links: KnownLink[] };

/** Never rejects. The default suits a status bar. */
export async function readRemotes(paths: Paths, timeoutMs = 1000): Promise<KnownRemotes> {
  const names = loadLinkNames(paths);
  const told = names.length > 0 && (await callDaemon(paths, 'remotes', {}, timeoutMs).catch(() => undefined));
  if (told) return told;
  return { links: names.map((name) => ({ name, state: 'down', reason: NO_DAEMON })), sessions: [], outOfReach: [] };
}

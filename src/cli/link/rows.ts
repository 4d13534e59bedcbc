// How each link in config.json stands, by the daemon's account.
import { loadConfig } from '../../config/load.ts';
import { isPresent } from '../../core/describe.ts';
import type { LinkStatus } from '../../core/remote.ts';
import { callDaemon } from '../../link/client.ts';
import { settledStatus } from '../../link/daemon.ts';
import { counted } from '../../system/count.ts';
import type { Paths } from '../../system/paths.ts';
import { poll } from '../../system/poll.ts';
import { CliError } from '../cli-error.ts';

const TIMEOUT_MS = 5000;
const CONNECT_TIMEOUT_MS = 40_000;
export const NO_ANSWER = 'It has not answered yet.';
export const NO_DAEMON = "This machine's daemon is not running. Start it with `nudge daemon start`.";

export type LinkRow = Omit<LinkStatus, 'since'> & { since?: number; sessions: number; command: string[] };

export async function readLinkRows(paths: Paths): Promise<LinkRow[]> {
  const links = Object.entries(loadConfig(paths).config.links);
  if (links.length === 0) return [];
  const told = (await settledStatus(paths)) && (await callDaemon(paths, 'remotes', {}, TIMEOUT_MS));
  return links.map(([name, { command }]) => {
    if (!told) return { name, state: 'down', reason: NO_DAEMON, sessions: 0, command };
    const sessions = told.sessions.filter((session) => session.host === name && isPresent(session)).length;
    return { name, state: 'connecting', ...told.links.find((link) => link.name === name), sessions, command };
  });
}

/** All of them or the one named, once their first attempts have ended. */
export async function settledLinkRows(paths: Paths, only?: string): Promise<LinkRow[]> {
  let rows: LinkRow[] = [];
  await poll(async () => {
    rows = (await readLinkRows(paths)).filter(({ name }) => name === (only ?? name));
    return rows.every(({ state }) => state !== 'connecting');
  }, CONNECT_TIMEOUT_MS);
  return rows;
}

export const summarise = ({ version, sessions }: LinkRow) => `voice-nudge ${version}, ${counted(sessions, 'session')}`;

/** For a command that edits them, which the last good settings would mislead. */
export function linksInFile(paths: Paths) {
  const { config, problem } = loadConfig(paths);
  if (problem) throw new CliError(`${problem}. Nothing was changed.`);
  return config.links;
}

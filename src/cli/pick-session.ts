import { survey } from '../agents/survey.ts';
import { sessionName } from '../core/name.ts';
import { type Findable, findAcross, findByName } from '../core/naming/find.ts';
import { captionOf, identityOf } from '../core/naming/identity.ts';
import type { Landmarks } from '../core/naming/types.ts';
import { splitId } from '../core/remote.ts';
import { hasEnded, type Session } from '../core/session.ts';
import type { RemoteSession } from '../link/protocol.ts';
import type { Paths } from '../system/paths.ts';
import { CliError, usageError } from './cli-error.ts';
import { linkWarnings, tellLink } from './link-warnings.ts';
import { nameLive, withFirstTitle } from './live-names.ts';
import { describeAll } from './overview.ts';
import type { KnownLink, KnownRemotes } from './remotes.ts';
import { settledRemotes } from './settled-remotes.ts';

const STATUS_HINT = '`nudge status` lists those that wait.';

type LocalMatch = Findable & { session: Session };

/** A session of any machine. It has `session` if it is this one's, `view` if its link is up, and else `downLink`. */
export type Match = Findable & { session?: Session; view?: RemoteSession; downLink?: KnownLink };

/** The one of these sessions, or of those on other machines, that a person means. */
export async function pickSession(paths: Paths, sessions: Session[], wanted: string): Promise<Match> {
  const exact = sessions.find(({ id }) => id === wanted);
  if (exact) return matchOf(withFirstTitle(exact));
  const { matches, hint } = await findAnywhere(paths, sessions, wanted);
  return onlyMatch(matches, wanted, hint, cellsOf);
}

/** The one running session that a person means. Words that fit several are wrong usage. */
export async function pickLiveSession(paths: Paths, wanted: string): Promise<Match> {
  const live = describeAll(paths, Date.now()).flatMap(({ record }) => (hasEnded(record) ? [] : record));
  const { matches, hint } = await findAnywhere(paths, live, wanted);
  if (matches.length > 1) throw usageError(severalMatch(wanted, matches.map(cellsOf)));
  return onlyMatch(matches, wanted, hint, cellsOf);
}

/** Throws for a session whose link is down. `effect` is what the command then leaves undone. */
export function inReach(match: Match, effect: string): Match {
  if (match.downLink) throw new CliError(tellLink(match.downLink, Date.now(), effect).replace('The', 'the'));
  return match;
}

export function matchOf(session: Session): LocalMatch {
  // The log also tells of sessions that were on other machines.
  const host = splitId(session.id).link;
  return { ...identityOf(session), host, session, recordName: sessionName(session), project: session.origin?.project };
}

export function remoteMatches({ sessions, outOfReach, links }: KnownRemotes): Match[] {
  const findable = (view: RemoteSession) => ({ ...view, recordName: view.name });
  return [
    ...sessions.map((view) => ({ ...findable(view), view })),
    ...outOfReach.map((view) => ({ ...findable(view), downLink: links.find(({ name }) => name === view.host) })),
  ];
}

async function findAnywhere(paths: Paths, sessions: Session[], wanted: string) {
  const remotes = await settledRemotes(paths);
  const remote = remoteMatches(remotes);
  const ids = new Set(remote.map(({ id }) => id));
  const others = sessions.filter(({ id }) => !ids.has(id));
  const matches = await findAmong(paths, others, wanted, remote);
  const { link: host = wanted, id } = splitId(wanted);
  const downLink = remotes.links.find(({ name, state }) => name === host && state !== 'up');
  // The daemon may never have seen the sessions of a link that is down.
  const unseen: Match = {
    id: `${host}/${id}`,
    host,
    title: '',
    titleIs: 'folder',
    folder: '',
    recordName: '',
    downLink,
  };
  return {
    matches: downLink && !matches.some((each) => each.host === host) ? [unseen] : matches,
    hint: [STATUS_HINT, ...linkWarnings(remotes.links, Date.now())].join('\n'),
  };
}

/** Those of this machine that the words may mean. */
export const findSessions = (paths: Paths, sessions: Session[], wanted: string) =>
  findAmong<never>(paths, sessions, wanted, []);

/** The live ones are named as the voice names them. */
async function findAmong<Remote extends Findable>(paths: Paths, sessions: Session[], wanted: string, remote: Remote[]) {
  const { live, landmarks: tied, names } = await nameLive(describeAll(paths, Date.now()));
  const candidates = (landmarks: Map<string, Landmarks>) =>
    sessions.map(
      (stored): LocalMatch => ({
        ...matchOf(live.get(stored.id) ?? stored),
        ...landmarks.get(stored.id),
        recordName: sessionName(stored),
        spokenName: names.get(stored.id)?.name,
        qualifier: names.get(stored.id)?.qualifier,
      }),
    );
  const isNamed = findByName(candidates(tied), wanted).length > 0;
  const local = candidates(isNamed ? tied : await survey([...live.values()], process.env, 'all'));
  return findAcross<LocalMatch | Remote>([...local, ...remote], wanted);
}

export function cellsOf(match: Findable): string[] {
  const { id, title, spokenName } = match;
  return [id, captionOf(match), spokenName && !title.startsWith(spokenName) ? `"${spokenName}"` : ''];
}

/** Throws with `hint` when nothing matches, and with a line for each when several do. */
export function onlyMatch<T>(matches: T[], wanted: string, hint: string, cells: (match: T) => string[]): T {
  const [only, second] = matches;
  if (!only) throw new CliError(`no session matches "${wanted}". ${hint}`);
  if (!second) return only;
  throw new CliError(severalMatch(wanted, matches.map(cells)));
}

export function severalMatch(wanted: string, rows: string[][]): string {
  const choices = rows.map((row) => `\n  ${row.join('  ').trimEnd()}`).join('');
  return `"${wanted}" matches ${rows.length} sessions. Give one's id:${choices}`;
}

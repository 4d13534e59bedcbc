import { survey } from '../agents/survey.ts';
import { sessionName } from '../core/name.ts';
import { type Findable, findByDetails, findByName } from '../core/naming/find.ts';
import { captionOf, identityOf } from '../core/naming/identity.ts';
import type { Landmarks } from '../core/naming/types.ts';
import { hasEnded, type Session } from '../core/session.ts';
import type { Paths } from '../system/paths.ts';
import { CliError, usageError } from './cli-error.ts';
import { nameLive, withFirstTitle } from './live-names.ts';
import { describeAll } from './overview.ts';

const STATUS_HINT = '`nudge status` lists those that wait.';

type Match = Findable & { session: Session };

/** The one of these sessions that a person means. */
export async function pickSession(paths: Paths, sessions: Session[], wanted: string): Promise<Session> {
  const exact = sessions.find(({ id }) => id === wanted);
  if (exact) return withFirstTitle(exact);
  const matches = await findSessions(paths, sessions, wanted);
  return onlyMatch(matches, wanted, STATUS_HINT, cellsOf).session;
}

/** The one running session that a person means. Words that fit several are wrong usage. */
export async function pickLiveSession(paths: Paths, wanted: string): Promise<Session> {
  const live = describeAll(paths, Date.now()).flatMap(({ record }) => (hasEnded(record) ? [] : record));
  const matches = await findSessions(paths, live, wanted);
  if (matches.length > 1) throw usageError(severalMatch(wanted, matches.map(cellsOf)));
  return onlyMatch(matches, wanted, STATUS_HINT, cellsOf).session;
}

/** Those that the words may mean. The live ones are named as the voice names them. */
export async function findSessions(paths: Paths, sessions: Session[], wanted: string): Promise<Match[]> {
  const { live, landmarks: tied, names } = await nameLive(describeAll(paths, Date.now()));
  const candidates = (landmarks: Map<string, Landmarks>) =>
    sessions.map((stored): Match => {
      const session = live.get(stored.id) ?? stored;
      return {
        ...identityOf(session),
        ...landmarks.get(session.id),
        session,
        recordName: sessionName(stored),
        spokenName: names.get(session.id)?.name,
        qualifier: names.get(session.id)?.qualifier,
        project: session.origin?.project,
      };
    });
  const named = findByName(candidates(tied), wanted);
  if (named.length > 0) return named;
  return findByDetails(candidates(await survey([...live.values()], process.env, 'all')), wanted);
}

export function cellsOf(match: Match): string[] {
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

// Names the live sessions as the daemon does, so that a command agrees with the voice.
import { findAgent } from '../agents/index.ts';
import { survey } from '../agents/survey.ts';
import { isPresent } from '../core/describe.ts';
import { withTitle } from '../core/name.ts';
import { nameSessions } from '../core/naming/distinct.ts';
import { identityOf } from '../core/naming/identity.ts';
import { hasEnded, type Session } from '../core/session.ts';
import type { Described } from './overview.ts';

/** Each map is by id. Only the sessions that need `landmarks` to be told apart have them. */
export async function nameLive(described: Described[]) {
  const present = described.filter(({ record, session }) => !hasEnded(record) && isPresent(session));
  const records = present.map(({ record }) => withFirstTitle(record));
  const landmarks = await survey(records, process.env, 'tied');
  const names = nameSessions(records.map((each) => ({ ...identityOf(each), ...landmarks.get(each.id) })));
  return { live: new Map(records.map((each) => [each.id, each])), landmarks, names };
}

/** A session that has never waited has no title on record. */
export function withFirstTitle(session: Session): Session {
  const { id, origin, name } = session;
  return name.title || !origin ? session : withTitle(session, findAgent(origin.agent)?.readTitle(origin, id));
}

import { isPresent } from '../../core/describe.ts';
import { splitHidden } from '../../core/hidden.ts';
import { captionOf, identityOf } from '../../core/naming/identity.ts';
import { findPaths } from '../../system/paths.ts';
import { oneLine } from '../answer/text.ts';
import { nameLive } from '../live-names.ts';
import { describeAll } from '../overview.ts';
import { readRemotes } from '../remotes.ts';
import type { Completion } from './shells.ts';

const CAPTION_LENGTH = 60;

/** Each running session once: by its spoken name, or by its id where that is wanted, begun, or the only safe word. */
export async function sessionCandidates(
  wanted: 'session' | 'session-id',
  fits: (value: string) => boolean,
): Promise<Completion[]> {
  const paths = findPaths(process.env);
  const { live, names } = await nameLive(describeAll(paths, Date.now()));
  const remote = wanted === 'session' ? (await readRemotes(paths)).sessions.filter(isPresent) : [];
  const remoteNames = new Set(remote.map(({ spokenName }) => spokenName));
  const local = [...live.values()].map((session) => {
    const name = names.get(session.id)?.name;
    return { ...identityOf(session), word: wanted === 'session' && !remoteNames.has(name) ? name : undefined };
  });
  const linked = remote.map((each) => ({ ...each, word: each.spokenName && `${each.host}/${each.spokenName}` }));
  return [...local, ...linked].flatMap(({ word, ...session }) => {
    const value = [...(word && isTypable(word) ? [word] : []), session.id].find(fits);
    return value ? { value, description: oneLine(captionOf(session, CAPTION_LENGTH)) } : [];
  });
}

/** A dash would make it an option, and fish leaves a tilde at the start unquoted. */
const isTypable = (name: string) => !/^[-~]|[\t\n]/.test(name) && splitHidden(name).length === 1;

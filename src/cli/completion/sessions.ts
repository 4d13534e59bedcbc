import { splitHidden } from '../../core/hidden.ts';
import { captionOf, identityOf } from '../../core/naming/identity.ts';
import { findPaths } from '../../system/paths.ts';
import { oneLine } from '../answer/text.ts';
import { nameLive } from '../live-names.ts';
import { describeAll } from '../overview.ts';
import type { Completion } from './shells.ts';

const CAPTION_LENGTH = 60;

/** Each running session once: by its spoken name, or by its id where that is wanted, begun, or the only safe word. */
export async function sessionCandidates(
  wanted: 'session' | 'session-id',
  fits: (value: string) => boolean,
): Promise<Completion[]> {
  const { live, names } = await nameLive(describeAll(findPaths(process.env), Date.now()));
  return [...live.values()].flatMap((session) => {
    const name = wanted === 'session' ? names.get(session.id)?.name : undefined;
    const value = [...(name && isTypable(name) ? [name] : []), session.id].find(fits);
    return value ? { value, description: oneLine(captionOf(identityOf(session), CAPTION_LENGTH)) } : [];
  });
}

/** A dash would make it an option, and fish leaves a tilde at the start unquoted. */
const isTypable = (name: string) => !/^[-~]|[\t\n]/.test(name) && splitHidden(name).length === 1;

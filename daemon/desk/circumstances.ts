import { isPaused } from '../../src/config/pause.ts';
import { isQuietHour } from '../../src/config/quiet-hours.ts';
import type { Place } from '../../src/core/place.ts';
import type { Hush, Presence } from '../../src/desktop/types.ts';
import type { Context } from '../context.ts';
import type { Circumstances } from './attention.ts';

const UNSEEN: Presence = { sight: 'unknown', hasDesktop: true };

/** The circumstances of each place. The microphone and Do Not Disturb are read only `forSpeech`. */
export async function gatherCircumstances(
  { config, paths, desktop }: Context,
  places: Place[],
  { forSpeech }: { forSpeech: boolean },
): Promise<Circumstances[]> {
  const { hours, calls, doNotDisturb } = config.quiet;
  const known = {
    idleAfterMs: config.presence.idleAfter,
    quietHour: isQuietHour(hours, Date.now()),
    paused: isPaused(paths),
  };
  // These last for hours, and no probe could change the answer.
  const isSettled = known.paused || (forSpeech && known.quietHour);
  const [first] = places;
  const [presences, found] = await Promise.all([
    isSettled ? [] : desktop.look(places),
    first && forSpeech && !isSettled && (calls || doNotDisturb) ? desktop.hush(first) : ({} as Hush),
  ]);
  const hush = { inCall: calls && found.inCall, doNotDisturb: doNotDisturb && found.doNotDisturb };
  return places.map((_place, index) => ({ ...known, hush, presence: presences[index] ?? UNSEEN }));
}

// Finds out what the plan has asked to know.
import { isQuietHour } from '../../src/config/quiet-hours.ts';
import type { Place } from '../../src/core/place.ts';
import type { SessionView } from '../../src/core/view.ts';
import type { Hush, Presence } from '../../src/desktop/types.ts';
import { type Circumstances, isAtDesk } from './attention.ts';
import type { DeskContext, Outlet } from './outlet.ts';
import type { Look, Report } from './types.ts';

const UNSEEN: Presence = { sight: 'unknown', hasDesktop: true };

/** The circumstances of each place. The microphone and Do Not Disturb are read only where a line may follow. */
async function gatherCircumstances(
  { config, silences: { paused }, desktop }: DeskContext,
  places: Place[],
  type: Look,
): Promise<Circumstances[]> {
  const { hours, calls, doNotDisturb } = config.quiet;
  const known = { idleAfterMs: config.presence.idleAfter, quietHour: isQuietHour(hours, Date.now()), paused };
  // A pause or quiet hours settle the answer, and last for hours, so the desktop is not probed meanwhile.
  const isSettled = paused || (type !== 'presence' && known.quietHour);
  const [first] = places;
  const looking = isSettled ? [] : desktop.look(places);
  const isBack = type === 'return' && (await looking).some((each) => isAtDesk(each, known.idleAfterMs));
  const maySpeak = isBack || (type === 'speech' && !isSettled);
  const [presences, found] = await Promise.all([
    looking,
    first && maySpeak && (calls || doNotDisturb) ? desktop.hush(first) : ({} as Hush),
  ]);
  const hush = { inCall: calls && found.inCall, doNotDisturb: doNotDisturb && found.doNotDisturb };
  return places.map((_place, index) => ({ ...known, hush, presence: presences[index] ?? UNSEEN }));
}

/** Carries out one kind of look for these sessions. Never rejects. */
export async function look(
  context: DeskContext,
  outlets: Outlet[],
  type: Look,
  sessions: SessionView[],
): Promise<Report[]> {
  if (type === 'popover') {
    const offerOf = async ({ id, place }: SessionView): Promise<Report> => {
      const offers = await Promise.all(outlets.map((outlet) => outlet.offersPopover?.(place).catch(() => false)));
      return { type, session: id, suits: offers.includes(true) };
    };
    return Promise.all(sessions.map(offerOf));
  }
  const places = sessions.map(({ place }) => place);
  const found = await gatherCircumstances(context, places, type);
  return found.map((circumstances, index) => ({ type, session: sessions[index]?.id ?? '', circumstances }));
}

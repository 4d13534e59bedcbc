import { findKit } from '../src/agents/kits.ts';
import { DESKTOP_VARIABLES, type Place, pickVariables } from '../src/core/place.ts';
import { type Origin, placeOf, type Session } from '../src/store/session.ts';

/** Tells where each session is. One that has no desktop, such as a script's nudge, borrows the newest that was seen. */
export class Places {
  #desktop: Record<string, string> = {};
  #desktopSeenAt = 0;

  /** The variables of the newest desktop. Empty until a session has run on one. */
  get desktop(): Record<string, string> {
    return this.#desktop;
  }

  learn({ origin, savedAt }: Session): void {
    if (!origin || !hasDesktop(origin.env) || origin.env.SSH_CONNECTION || !this.#isNewest(savedAt)) return;
    this.#desktop = pickVariables(origin.env, DESKTOP_VARIABLES);
    this.#desktopSeenAt = savedAt;
  }

  /** A time in the future is from before the clock was set back. */
  #isNewest(savedAt: number): boolean {
    return savedAt >= this.#desktopSeenAt || this.#desktopSeenAt > Date.now();
  }

  of(session: Session): Place {
    const place = session.origin?.shared ? unplaced(session, session.origin) : placeOf(session);
    return hasDesktop(place.env) ? place : { ...place, env: { ...place.env, ...this.#desktop } };
  }
}

const SHARED =
  "The session runs in a background process that the agent's terminals share, so its own terminal is unknown. " +
  'Sessions that start with `nudge run` can be found.';

/** A title, a folder or the window of the last prompt would only be a guess. */
function unplaced(session: Session, { agent, env, server }: Origin): Place {
  const mark = findKit(agent)?.paneMark?.(session);
  return { env, whyUnknown: SHARED, sought: mark && server && { ...mark, server } };
}

function hasDesktop(env: Record<string, string>): boolean {
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

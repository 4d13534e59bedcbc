// When one link first told of each piece of news. It outlasts the link's breaks, so that a wait that began during one
// gets its alert, and no other gets a second.
import type { News, SessionView } from '../../src/core/view.ts';

/** A link gets this many alerts at once, and one more for each `EARN_MS`. Other waits are left to their reminders. */
const MOST_AT_ONCE = 50;
const EARN_MS = 200;
const NEVER_FRESH = 0;

export class Newcomers {
  readonly #since: number;
  readonly #toldAt = new Map<string, Map<string, number>>();
  #spentUntil = 0;

  /** What began before `since` is as old as it would be to a daemon that has just started. */
  constructor(since: number) {
    this.#since = since;
  }

  date(view: SessionView, now: number): SessionView {
    const [before, dates] = [this.#toldAt.get(view.id), new Map<string, number>()];
    const dated = <Kind extends News>(news: Kind): Kind => {
      const toldAt = before?.get(news.id) ?? this.#admit(news, now);
      dates.set(news.id, toldAt);
      return { ...news, toldAt };
    };
    this.#toldAt.set(view.id, dates);
    return { ...view, waits: view.waits.map(dated), finished: view.finished && dated(view.finished) };
  }

  forget(session: string): void {
    this.#toldAt.delete(session);
  }

  keepOnly(sessions: ReadonlySet<string>): void {
    for (const session of this.#toldAt.keys()) if (!sessions.has(session)) this.forget(session);
  }

  #admit({ at, kind }: News, now: number): number {
    if (at < this.#since) return at;
    const allowedMs = MOST_AT_ONCE * EARN_MS;
    // A time further ahead is from before the clock was set back.
    const spentMs = Math.min(Math.max(this.#spentUntil - now, 0), allowedMs);
    const isSpent = spentMs + EARN_MS > allowedMs;
    this.#spentUntil = now + spentMs + (isSpent ? 0 : EARN_MS);
    if (isSpent) return NEVER_FRESH;
    return kind === 'finished' ? at : now;
  }
}

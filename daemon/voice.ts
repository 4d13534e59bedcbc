import pLimit from 'p-limit';
import { findAgent } from '../src/agents/index.ts';
import type { SessionWindow } from '../src/desktop/types.ts';
import type { Delivery } from '../src/link/protocol.ts';
import { isStillNews } from '../src/reminders/news.ts';
import { type Session, type Wait, withTitle, withWait } from '../src/store/session.ts';
import { errorMessage } from '../src/system/files.ts';
import type { Context } from './context.ts';
import type { Plan, Reminder } from './decide.ts';
import { deliver, type Item, type Surfaces } from './deliver.ts';
import type { Sessions } from './host/sessions.ts';
import type { Places } from './places.ts';

export interface Request {
  session: Session;
  push: boolean;
  /** Picks the reminder from the plan as it is when the voice is ready. */
  choose(plan: Plan, now: number): Reminder | undefined;
}

/** Makes one announcement at a time, and cuts it off when it is answered. */
export class Voice {
  readonly #context: Context;
  readonly #sessions: Sessions;
  readonly #places: Places;
  readonly #surfaces: Surfaces;
  /** The push that may still be retrying, by session. */
  readonly #pushes = new Map<string, { waitId: string; stop: AbortController }>();
  readonly #inTurn = pLimit(1);
  #line?: AbortController;
  #closed = false;

  constructor(context: Context, sessions: Sessions, places: Places, surfaces: Surfaces) {
    this.#context = context;
    this.#sessions = sessions;
    this.#places = places;
    this.#surfaces = surfaces;
    sessions.onReviewed((id, { session }) => {
      const speaking = sessions.speaking.get(id);
      if (speaking && !isStillNews(session, speaking)) this.#line?.abort(STILL_OWED);
      if (speaking && (session?.snoozedUntil ?? 0) > Date.now()) this.#line?.abort(STILL_OWED);
      const push = this.#pushes.get(id);
      if (push && !isStillNews(session, push.waitId)) this.#endPush(id);
    });
  }

  /** Resolves when the line has ended, with what becomes of its other channels. */
  announce(requests: Request[]): Promise<{ done: Promise<Delivery[]> } | undefined> {
    return this.#inTurn(() => this.#announce(requests));
  }

  cutOff(): void {
    this.#line?.abort();
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#line?.abort(STILL_OWED);
    await this.#inTurn(async () => {});
  }

  async #announce(requests: Request[]) {
    const windows = await Promise.all(requests.map(({ session }) => this.#findWindow(session)));
    const claims = this.#closed ? [] : requests.flatMap((request, index) => this.#claim(request, windows[index]) ?? []);
    const [first, ...rest] = claims;
    if (!first) return undefined;
    const line = new AbortController();
    this.#line = line;
    try {
      const delivery = deliver(this.#context, this.#surfaces, [first, ...rest], line.signal);
      await delivery.spoken;
      return delivery;
    } finally {
      for (const { session, before } of claims) {
        this.#release(session.id, line.signal.reason === STILL_OWED ? before : undefined);
      }
    }
  }

  /** With `owed`, the wait goes back to that count. Until a full disk lets it, it is kept from being retired. */
  #release(id: string, owed?: Wait): void {
    this.#sessions.speaking.delete(id);
    if (owed && !this.#sessions.review(id, { amend: (plan) => uncount(plan.session, owed) })) {
      this.#sessions.speaking.set(id, owed.id);
      setTimeout(() => this.#release(id, owed), RETRY_MS);
    } else {
      this.#sessions.review(id);
    }
  }

  /** A reminder is counted as it starts, not as it is queued: a kill can cut one short, but loses and repeats none. */
  #claim({ session: { id }, push, choose }: Request, window?: SessionWindow): (Item & { before: Wait }) | undefined {
    let reminder = undefined as Reminder | undefined;
    let before = undefined as Wait | undefined;
    const amend = (plan: Plan & { session: Session }) => {
      reminder = choose(plan, Date.now());
      before = plan.session.waits.find((wait) => wait.id === reminder?.wait.id);
      return reminder ? withFreshTitle(withWait(plan.session, reminder.wait)) : plan.session;
    };
    const session = this.#sessions.review(id, { thorough: true, amend })?.session;
    if (!session || !reminder || !before) return undefined;
    this.#sessions.speaking.set(id, before.id);
    this.#endPush(id);
    const stop = push ? new AbortController() : undefined;
    if (stop) this.#pushes.set(id, { waitId: before.id, stop });
    return { session, reminder, before, window, place: this.#places.of(session), push: stop?.signal };
  }

  #endPush(id: string): void {
    this.#pushes.get(id)?.stop.abort();
    this.#pushes.delete(id);
  }

  async #findWindow(session: Session): Promise<SessionWindow | undefined> {
    try {
      return session.origin && (await this.#context.desktop.findWindow(this.#places.of(session)));
    } catch (error) {
      this.#context.log('error', `window: ${errorMessage(error)}`, { session: session.id });
      return undefined;
    }
  }
}

/** Neither one session's answer nor the daemon's stop may cost the sessions of a line their reminder. */
const STILL_OWED = 'still owed';
const RETRY_MS = 1000;

function uncount(session: Session, { id, given, passed, slipMs }: Wait): Session {
  const wait = session.waits.find((each) => each.id === id && each.retired !== 'silenced');
  return wait ? withWait(session, { ...wait, given, passed, slipMs, retired: undefined }) : session;
}

/** Renaming a session fires no hook. */
function withFreshTitle(session: Session): Session {
  const { origin } = session;
  return withTitle(session, origin && findAgent(origin.agent)?.readTitle(origin, session.id));
}

import { setTimeout as delay } from 'node:timers/promises';
import { MINUTE } from '../src/core/duration.ts';
import type { Delivery } from '../src/link/protocol.ts';
import { pendingWaits, type Session, type Wait } from '../src/store/session.ts';
import { readSession } from '../src/store/store.ts';
import type { Context } from './context.ts';
import type { Plan, Reminder } from './decide.ts';
import { type ReminderResponse, respond } from './desk/attention.ts';
import { gatherCircumstances } from './desk/circumstances.ts';
import type { Sessions } from './host/sessions.ts';
import type { Places } from './places.ts';
import type { Request, Voice } from './voice.ts';

/** A reminder waits this long at most for another session's, so that the two are spoken as one. */
const TOGETHER_MS = 600;
/** How often a reminder that is held back is considered again. */
const RETRY_MS = 1000;

interface Due {
  session: Session;
  wait: Wait;
}

/** Takes the reminders that are due to the voice, together, when the moment suits the person. */
export class Announcer {
  readonly #context: Context;
  readonly #sessions: Sessions;
  readonly #places: Places;
  readonly #voice: Voice;
  readonly #due = new Map<string, Due>();
  readonly #upcoming = new Map<string, number>();
  readonly #heldBecause = new Map<string, string>();
  #isRunning = false;
  #nap?: AbortController;

  constructor(context: Context, sessions: Sessions, places: Places, voice: Voice) {
    this.#context = context;
    this.#sessions = sessions;
    this.#places = places;
    this.#voice = voice;
    sessions.onReviewed((id, plan) => this.#note(id, plan));
  }

  /** Gives the session's next reminder now, wherever the person is. */
  async remindNow(id: string): Promise<Delivery> {
    const session = readSession(this.#context.paths, id);
    const announced = await this.#voice.announce([{ session, push: false, choose: earliestReminder }]);
    const [delivery] = (await announced?.done) ?? [];
    if (!delivery) throw new Error(`session ${id} is not waiting`);
    return delivery;
  }

  #note(id: string, { session, due, dueAt }: Plan): void {
    if (dueAt) this.#upcoming.set(id, dueAt);
    else this.#upcoming.delete(id);
    const wait = session?.waits.find((each) => each.id === due?.wait.id);
    if (!session || !wait) {
      this.#due.delete(id);
      this.#heldBecause.delete(id);
      return;
    }
    if (!this.#due.has(id)) this.#nap?.abort();
    this.#due.set(id, { session, wait });
    if (!this.#isRunning) this.#context.attempt('reminder', () => this.#run());
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    try {
      while (this.#due.size > 0) {
        await this.#gatherCompany();
        const considered = this.#due.size;
        const requests = await this.#consider([...this.#due.values()].sort((a, b) => a.wait.since - b.wait.since));
        const announced = requests.length > 0 && (await this.#voice.announce(requests));
        if (announced || this.#due.size !== considered) continue;
        this.#nap = new AbortController();
        await delay(RETRY_MS, undefined, this.#nap).catch(() => {});
      }
    } finally {
      this.#isRunning = false;
    }
  }

  async #gatherCompany(): Promise<void> {
    // Always a pause, so that the rest of one sweep comes in first.
    await delay(0);
    const now = Date.now();
    const soon = [...this.#upcoming].filter(([id, at]) => !this.#due.has(id) && at - now <= TOGETHER_MS);
    if (soon.length === 0) return;
    await delay(Math.max(0, ...soon.map(([, at]) => at - now)) + 2);
    for (const [id] of soon) this.#sessions.review(id);
  }

  async #consider(due: Due[]): Promise<Request[]> {
    const places = due.map(({ session }) => this.#places.of(session));
    const all = await gatherCircumstances(this.#context, places, { forSpeech: true });
    return due.flatMap((each, index) => {
      const circumstances = all[index];
      const response = circumstances && respond('reminder', circumstances);
      if (response?.do === 'speak') return [{ session: each.session, push: response.push, choose: (plan) => plan.due }];
      if (response) this.#hold(each, response, circumstances.paused);
      return [];
    });
  }

  #hold({ session: { id }, wait }: Due, response: Exclude<ReminderResponse, { do: 'speak' }>, paused: boolean): void {
    if (!this.#due.has(id)) return;
    if (this.#heldBecause.get(id) !== response.reason)
      this.#context.log('review', `not spoken: ${response.reason}`, { session: id });
    this.#heldBecause.set(id, response.reason);
    const now = Date.now();
    const isPostponed = response.do === 'postpone';
    if (paused || (isPostponed ? now - (wait.postponedAt ?? 0) < MINUTE : wait.inSight)) return;
    const mark = isPostponed ? { postponedAt: now } : { inSight: true };
    this.#sessions.review(id, {
      amend: ({ session }) => ({
        ...session,
        waits: session.waits.map((each) => (each.id === wait.id ? { ...each, ...mark } : each)),
      }),
    });
  }
}

function earliestReminder({ session }: Plan, now: number): Reminder | undefined {
  const [wait] = session ? pendingWaits(session) : [];
  return wait && { wait: { ...wait, given: wait.given + 1, passed: wait.passed + 1 }, afterMs: now - wait.since };
}

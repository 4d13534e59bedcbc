// The sessions that one other machine has told of: checked, bounded, and in this machine's clock.
import { isSessionId } from '../core/session.ts';
import type { SessionView } from '../core/view.ts';
import { errorMessage } from '../system/files.ts';
import { millis, screened, token } from './bounds.ts';
import type { Frame } from './frames.ts';
import type { ViewListener } from './host.ts';
import { admitView, inOwnClock } from './remote-view.ts';

export const MAX_SESSIONS = 1000;
/** Each wait, prompt and lease is work in every plan. */
const MAX_OPEN = 3000;
/** Of the messages behind all the views that are kept. */
const MAX_TOTAL_LENGTH = 32 * 1024 * 1024;
/** A smaller change in the gap between two clocks is only the time that a message took. */
const CLOCK_TOLERANCE_MS = 1000;
const MAX_WARNINGS = 5;

interface Kept {
  /** In its own machine's clock. */
  told: SessionView;
  view: SessionView;
  offsetMs: number;
  length: number;
}

const openIn = (view?: SessionView) => (view ? view.waits.length + view.prompts.length + view.leases.length : 0);

export class RemoteViews {
  readonly #kept = new Map<string, Kept>();
  readonly #listeners = new Set<ViewListener>();
  readonly #warned = new Set<string>();
  readonly #warn: (problem: string) => void;
  #offsetMs = 0;
  #length = 0;
  #open = 0;

  constructor(warn: (problem: string) => void) {
    this.#warn = warn;
  }

  get ids(): ReadonlySet<string> {
    return new Set(this.#kept.keys());
  }

  watch(listener: ViewListener): () => void {
    this.#listeners.add(listener);
    for (const [id, { view }] of this.#kept) listener(id, view);
    return () => this.#listeners.delete(listener);
  }

  /** A session whose view is refused is left out until a good one comes. */
  take({ fields: { id, now, view }, length }: Frame): void {
    if (!isSessionId(id) || !token.safeParse(id).success) {
      this.#refuse('a session', 'its id is not valid');
      return;
    }
    let told: SessionView | undefined;
    try {
      const known = this.#kept.get(id);
      if (view !== undefined) {
        if (!known && this.#kept.size >= MAX_SESSIONS) throw new Error(`a link takes ${MAX_SESSIONS} sessions at most`);
        if (this.#length - (known?.length ?? 0) + length > MAX_TOTAL_LENGTH) throw new Error('it is too large');
        const time = millis.safeParse(now).data;
        if (time === undefined) throw new Error('it has no time');
        this.#readClock(time);
        const admitted = admitView(id, view);
        if (this.#open - openIn(known?.told) + openIn(admitted) > MAX_OPEN)
          throw new Error('too much waits on its machine');
        told = admitted;
      }
    } catch (error) {
      this.#refuse(`session ${screened(id, 40)}`, errorMessage(error));
    }
    this.#set(id, told, length);
  }

  /** Moves the views that were told before either clock jumped. */
  setClock(theirNow: number): void {
    this.#readClock(theirNow);
    for (const [id, { told, offsetMs, length }] of this.#kept)
      if (Math.abs(offsetMs - this.#offsetMs) > CLOCK_TOLERANCE_MS) this.#set(id, told, length);
  }

  clear(): void {
    for (const id of this.#kept.keys()) this.#set(id, undefined, 0);
  }

  #readClock(theirNow: number): void {
    const offsetMs = Date.now() - theirNow;
    if (Math.abs(offsetMs - this.#offsetMs) > CLOCK_TOLERANCE_MS) this.#offsetMs = offsetMs;
  }

  #set(id: string, told: SessionView | undefined, length: number): void {
    const known = this.#kept.get(id);
    if (!told && !known) return;
    this.#length += (told ? length : 0) - (known?.length ?? 0);
    this.#open += openIn(told) - openIn(known?.told);
    const view = told && inOwnClock(told, this.#offsetMs, Date.now());
    if (told && view) this.#kept.set(id, { told, view, offsetMs: this.#offsetMs, length });
    else this.#kept.delete(id);
    for (const listener of this.#listeners) listener(id, view);
  }

  #refuse(what: string, why: string): void {
    if (this.#warned.has(why) || this.#warned.size >= MAX_WARNINGS) return;
    this.#warned.add(why);
    this.#warn(`${what} is left out: ${why}`);
  }
}

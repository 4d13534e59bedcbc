import { isPresent } from '../../src/core/describe.ts';
import { nameSessions } from '../../src/core/naming/distinct.ts';
import type { Naming } from '../../src/core/naming/types.ts';
import { DESKTOP_VARIABLES, pickVariables } from '../../src/core/place.ts';
import { type Prompt, queueOf, type SessionView } from '../../src/core/view.ts';
import type { Env } from '../../src/system/paths.ts';

const hasDesktop = (env: Env) => Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);

/** All that a session's part in the naming depends on. */
function namingBasisOf(view: SessionView | undefined): string | undefined {
  if (!view || !isPresent(view)) return undefined;
  return JSON.stringify([view.title, view.titleIs, view.folder, view.branch, view.tmuxWindow]);
}

/** Whether a plan could have anything to do for it. */
const isEventful = ({ waits, finished, leases, prompts }: SessionView) =>
  finished !== undefined || waits.length + leases.length + prompts.length > 0;

/**
 * The sessions that a desk knows. One that has no desktop, such as a script's nudge or another machine's session, borrows
 * the newest that was seen. A change of one session costs the same however many there are.
 */
export class Views {
  /** The variables of that desktop. Empty until a session has run on one. */
  desktop: Record<string, string> = {};
  #desktopSeenAt = 0;
  readonly #told = new Map<string, SessionView>();
  readonly #all = new Map<string, SessionView>();
  readonly #eventful = new Map<string, SessionView>();
  #prompts?: Prompt[];
  #names?: Map<string, Naming>;

  set(id: string, view?: SessionView): void {
    const before = this.#told.get(id);
    if (this.#names && namingBasisOf(view) !== namingBasisOf(before)) this.#names = undefined;
    if (before?.prompts.length || view?.prompts.length) this.#prompts = undefined;
    if (!view) {
      for (const views of [this.#told, this.#all, this.#eventful]) views.delete(id);
      return;
    }
    this.#told.set(id, view);
    this.#place(id, view);
    // A time in the future is from before the clock was set back, and so is no newer.
    const isNewest = view.placedAt >= this.#desktopSeenAt || this.#desktopSeenAt > Date.now();
    if (isNewest && view.host === undefined) this.#adoptDesktop(view.place.env, view.placedAt);
  }

  /** A desk with links may never have a session of its own, so it starts out on the desktop that these variables name. */
  fallBackOn(env: Env): void {
    if (!hasDesktop(this.desktop)) this.#adoptDesktop(env, 0);
  }

  /** The one map, which changes as the sessions do. */
  get all(): ReadonlyMap<string, SessionView> {
    return this.#all;
  }

  /** Those with news or a lease, and these others. */
  eventful(others: string[]): SessionView[] {
    const added = others.flatMap((id) => (this.#eventful.has(id) ? [] : (this.#all.get(id) ?? [])));
    return [...this.#eventful.values(), ...added];
  }

  get prompts(): Prompt[] {
    this.#prompts ??= queueOf(this.#eventful.values());
    return this.#prompts;
  }

  /** The view with its spoken name. One name depends on all the others, so none is made until one is wanted. */
  named(id: string): SessionView | undefined {
    const view = this.#all.get(id);
    this.#names ??= nameSessions([...this.#told.values()].filter(isPresent));
    const { name, qualifier } = this.#names.get(id) ?? {};
    return view && name ? { ...view, name, qualifier } : view;
  }

  #adoptDesktop(env: Env, seenAt: number): void {
    if (!hasDesktop(env) || env.SSH_CONNECTION) return;
    this.#desktopSeenAt = seenAt;
    const desktop = pickVariables(env, DESKTOP_VARIABLES);
    if (JSON.stringify(desktop) === JSON.stringify(this.desktop)) return;
    this.desktop = desktop;
    for (const [id, view] of this.#told) this.#place(id, view);
  }

  #place(id: string, view: SessionView): void {
    const { place } = view;
    const placed = hasDesktop(place.env)
      ? view
      : { ...view, place: { ...place, env: { ...place.env, ...this.desktop } } };
    this.#all.set(id, placed);
    if (isEventful(view)) this.#eventful.set(id, placed);
    else this.#eventful.delete(id);
  }
}

import { isPresent } from '../../src/core/describe.ts';
import { nameSessions } from '../../src/core/naming/distinct.ts';
import type { Naming } from '../../src/core/naming/types.ts';
import { DESKTOP_VARIABLES, pickVariables } from '../../src/core/place.ts';
import type { SessionView } from '../../src/core/view.ts';

const hasDesktop = (env: Record<string, string>) => Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);

/** All that a session's part in the naming depends on. */
function namingBasisOf(view: SessionView | undefined): string | undefined {
  if (!view || !isPresent(view)) return undefined;
  return JSON.stringify([view.title, view.titleIs, view.folder, view.branch, view.tmuxWindow]);
}

/** The sessions that a desk knows. One that has no desktop, such as a script's nudge, borrows the newest that was seen. */
export class Views {
  /** The variables of that desktop. Empty until a session has run on one. */
  desktop: Record<string, string> = {};
  #desktopSeenAt = 0;
  readonly #views = new Map<string, SessionView>();
  #placed?: Map<string, SessionView>;
  #names?: Map<string, Naming>;

  set(id: string, view?: SessionView): void {
    this.#placed = undefined;
    if (namingBasisOf(view) !== namingBasisOf(this.#views.get(id))) this.#names = undefined;
    if (view) this.#views.set(id, view);
    else this.#views.delete(id);
    if (!view || !hasDesktop(view.place.env) || view.place.env.SSH_CONNECTION) return;
    // A time in the future is from before the clock was set back, and so is no newer.
    if (view.placedAt < this.#desktopSeenAt && this.#desktopSeenAt <= Date.now()) return;
    this.desktop = pickVariables(view.place.env, DESKTOP_VARIABLES);
    this.#desktopSeenAt = view.placedAt;
  }

  get all(): ReadonlyMap<string, SessionView> {
    const placed = (view: SessionView) =>
      hasDesktop(view.place.env)
        ? view
        : { ...view, place: { ...view.place, env: { ...view.place.env, ...this.desktop } } };
    this.#placed ??= new Map([...this.#views].map(([id, view]) => [id, placed(view)]));
    return this.#placed;
  }

  /** The view with its spoken name. One name depends on all the others, so none is made until one is wanted. */
  named(id: string): SessionView | undefined {
    const view = this.all.get(id);
    this.#names ??= nameSessions([...this.#views.values()].filter(isPresent));
    const { name, qualifier } = this.#names.get(id) ?? {};
    return view && name ? { ...view, name, qualifier } : view;
  }
}

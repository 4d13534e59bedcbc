import { DESKTOP_VARIABLES, pickVariables } from '../../src/core/place.ts';
import type { SessionView } from '../../src/core/view.ts';

const hasDesktop = (env: Record<string, string>) => Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);

/** The sessions that a desk knows. One that has no desktop, such as a script's nudge, borrows the newest that was seen. */
export class Views {
  /** The variables of that desktop. Empty until a session has run on one. */
  desktop: Record<string, string> = {};
  #desktopSeenAt = 0;
  readonly #views = new Map<string, SessionView>();
  #placed?: Map<string, SessionView>;

  set(id: string, view?: SessionView): void {
    this.#placed = undefined;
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
}

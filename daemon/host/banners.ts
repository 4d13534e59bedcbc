import pLimit from 'p-limit';
import type { Place } from '../../src/core/place.ts';
import { daemonEnv } from '../../src/link/spawn.ts';
import { clearBanner, showBanner } from '../../src/terminal/tmux/banner.ts';
import { withMarkedPane } from '../../src/terminal/tmux/marked-pane.ts';
import type { Context } from '../context.ts';
import type { Reviewed, Sessions } from './sessions.ts';
import { placeOf } from './view.ts';

/** The banners in the borders of this machine's tmux panes. */
export class Banners {
  readonly #context: Context;
  readonly #sessions: Sessions;
  /** Where each went up. By the time that it comes down, its pane may have another title or its record may be gone. */
  readonly #up = new Map<string, Promise<Place>>();
  /** Panes of one window share its border setting, and a removal must not overtake its banner. */
  readonly #inTurn = pLimit(1);

  constructor(context: Context, sessions: Sessions) {
    this.#context = context;
    this.#sessions = sessions;
    const seen = new Set<string>();
    sessions.on('reviewed', (id) => {
      const session = sessions.latest.get(id)?.session;
      if (!session) return void seen.delete(id);
      if (seen.has(id)) return;
      seen.add(id);
      if (!session.marks.banner) return;
      // An earlier daemon was killed with its banner up.
      this.#up.set(id, this.#locate(placeOf(session)));
      context.attempt('alert', () => this.clear(id), id);
    });
  }

  show({ session, settings }: Reviewed, label: string): Promise<void> {
    const located = this.#locate(placeOf(session));
    this.#up.set(session.id, located);
    return this.#inTurn(async () => {
      this.#sessions.record(session.id, { type: 'marked', marks: { banner: true } });
      await showBanner({ label, format: settings.banner }, this.#envOf(await located));
    });
  }

  async clear(id: string): Promise<void> {
    const located = this.#up.get(id);
    if (!located) return;
    this.#up.delete(id);
    await this.#inTurn(async () => {
      await clearBanner(this.#envOf(await located));
      this.#sessions.record(id, { type: 'marked', marks: { banner: false } });
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#up.keys()].map((id) => this.clear(id)));
    await this.#inTurn(() => {});
  }

  #locate(place: Place): Promise<Place> {
    return withMarkedPane(place, this.#envOf(place)).catch(() => place);
  }

  #envOf({ env }: Place) {
    return { ...daemonEnv(this.#context.paths, process.env), ...env };
  }
}

// Decides when each session on disk gets a review, so that thousands of stale nudge files delay no live one.
import { HOUR } from '../../src/core/duration.ts';
import { basisOf, type ProbeDepth } from '../../src/core/facts.ts';
import { countsOf } from '../../src/core/reminders.ts';
import type { Session } from '../../src/core/session.ts';
import { earnsReminders } from '../../src/core/wait.ts';
import { apply, listSessionIds, readSession } from '../../src/store/store.ts';
import { counted } from '../../src/system/count.ts';
import type { Context } from '../context.ts';
import type { Sessions } from './sessions.ts';

/** How many sessions are looked at before timers and hooks get their turn. */
const SLICE = 32;
/** Once this many stale nudges are in view, any more are forgotten without the desk ever hearing of them. */
const MOST_STALE_IN_VIEW = 10;
/** A wait this long past its last threshold is given no reminder. */
const STALE_AFTER_MS = 2 * HOUR;

export class Intake {
  readonly #context: Context;
  readonly #sessions: Sessions;
  /** The last comes first, so that a new change never queues behind a backlog. */
  #unread: { id: string; depth: ProbeDepth }[] = [];
  readonly #stale = new Set<string>();
  #forgotten = 0;
  #soon?: NodeJS.Immediate;

  constructor(context: Context, sessions: Sessions) {
    this.#context = context;
    this.#sessions = sessions;
  }

  /** For the sessions whose files have changed. */
  add(ids: Iterable<string>, depth: ProbeDepth = 'quick'): void {
    for (const id of ids) {
      if (this.#sessions.latest.has(id)) this.#sessions.review(id, depth);
      else this.#unread.push({ id, depth });
    }
    if (!this.#soon) this.#work();
  }

  /** Reviews the live sessions, and all others too unless a backlog is still being worked off. */
  sweep(): void {
    const listed = this.isBehind ? [] : listSessionIds(this.#context.paths);
    this.add([...new Set([...this.#sessions.latest.keys(), ...listed])].reverse(), 'thorough');
  }

  get isBehind(): boolean {
    return this.#soon !== undefined;
  }

  close(): void {
    this.#unread = [];
    this.#stale.clear();
  }

  #work(): void {
    const { attempt, log } = this.#context;
    this.#soon = undefined;
    const unread = this.#unread.splice(-SLICE).reverse();
    for (const { id, depth } of unread) attempt('review', () => this.#sort(id, depth), id);
    let room = SLICE - unread.length;
    for (const id of this.#stale) {
      if (room-- <= 0) break;
      this.#stale.delete(id);
      attempt('review', () => this.#forget(id), id);
    }
    if (this.#unread.length + this.#stale.size > 0) {
      this.#soon = setImmediate(() => this.#work());
    } else if (this.#forgotten > 0) {
      log('review', `forgot ${counted(this.#forgotten, 'stale nudge')} that scripts had left`);
      this.#forgotten = 0;
    }
  }

  #sort(id: string, depth: ProbeDepth): void {
    const isSurplus = this.#isCrowded() && this.#isStale(readSession(this.#context.paths, id));
    if (isSurplus) this.#stale.add(id);
    else this.#sessions.review(id, depth);
  }

  /** Ends its reminders as the desk would. Both events are refused if the script has written again meanwhile. */
  #forget(id: string): void {
    const { paths } = this.#context;
    const session = readSession(paths, id);
    if (this.#sessions.latest.has(id) || !this.#isStale(session)) return void this.#sessions.review(id);
    for (const { id: wait, reminders } of session.waits.filter(earnsReminders))
      apply(paths, id, { type: 'reminders-spent', wait, from: countsOf(reminders) });
    apply(paths, id, { type: 'probed', facts: { basis: basisOf(session) }, unchangedForMs: Infinity });
    this.#forgotten++;
  }

  #isCrowded(): boolean {
    let stale = 0;
    for (const { session } of this.#sessions.latest.values()) if (!session.origin && this.#isStale(session)) stale++;
    return stale >= MOST_STALE_IN_VIEW;
  }

  /** A script's nudge that will earn no reminder. */
  #isStale({ origin, waits, snoozedUntil = 0 }: Session): boolean {
    const { config, silences } = this.#context;
    const before = Date.now() - STALE_AFTER_MS - (config.schedule.at(-1) ?? 0);
    const isOver = (wait: Session['waits'][number]) => {
      const { since, postponedAt = 0 } = wait.reminders;
      const latest = Math.max(since, postponedAt, snoozedUntil, silences.snoozedUntil);
      return wait.kind === 'question' && (!earnsReminders(wait) || latest < before);
    };
    return !origin && waits.length > 0 && waits.every(isOver);
  }
}

import { snoozedUntil } from '../../src/config/pause.ts';
import { sessionSettings } from '../../src/config/session-settings.ts';
import { gatherClientFacts } from '../../src/reminders/client-facts.ts';
import { nextReminderAt } from '../../src/reminders/schedule.ts';
import { pendingWaits, type Session } from '../../src/store/session.ts';
import { listSessionIds, updateSession } from '../../src/store/store.ts';
import type { Context } from '../context.ts';
import { decide, type Plan } from '../decide.ts';

/** A timer is no longer than this: the sweep sets it afresh against the wall clock anyway. */
const MAX_TIMER_MS = 60_000;

export interface Review {
  /** Also reads the transcript and checks the process's start time. */
  thorough?: boolean;
  /** Changes the session under the same lock as the decision. */
  amend?(plan: Plan & { session: Session }): Session;
}

/** Keeps each session's files in step with the facts, and looks again at its next deadline. */
export class Sessions {
  /** The wait that is being spoken, by session. */
  readonly speaking = new Map<string, string>();
  /** The file that gets a copy of a session's decisions. */
  readonly debugLogs = new Map<string, string>();
  /** Each session as its last review left it. */
  readonly latest = new Map<string, Session>();
  readonly #context: Context;
  readonly #listeners: ((id: string, plan: Plan) => void)[] = [];
  readonly #known = new Map<string, { timer?: NodeJS.Timeout; heldBecause?: string; wasDue: boolean }>();

  constructor(context: Context) {
    this.#context = context;
  }

  onReviewed(listener: (id: string, plan: Plan) => void): void {
    this.#listeners.push(listener);
  }

  reviewAll(): void {
    for (const id of new Set([...listSessionIds(this.#context.paths), ...this.#known.keys()])) {
      this.review(id, { thorough: true });
    }
  }

  /** Gathers, decides and stores. Never throws: undefined means that it failed, and the next sweep tries again. */
  review(id: string, { thorough = false, amend }: Review = {}): Plan | undefined {
    const { paths, config, attempt } = this.#context;
    let stored: Plan | undefined;
    const work = () => {
      let plan: Plan = { session: undefined, changes: [] };
      updateSession(paths, id, (session, now) => {
        const { schedule } = config;
        const facts = gatherClientFacts(session, { thorough: thorough || this.#justFellDue(session, now) });
        const { enabled, debugLog } = sessionSettings(config, paths, session.origin?.env ?? {});
        if (debugLog) this.debugLogs.set(id, debugLog);
        else this.debugLogs.delete(id);
        const speaking = this.speaking.get(id);
        plan = decide(session, {
          facts,
          schedule,
          now,
          speaking,
          snoozedUntil: snoozedUntil(paths),
          disabled: !enabled,
        });
        if (plan.session && amend) plan = { ...plan, session: amend({ ...plan, session: plan.session }) };
        return plan.session;
      });
      // A stray file's name, with nothing on record, is no session to keep in mind.
      const isStray = plan.session?.savedAt === 0 && !plan.session.origin && plan.session.waits.length === 0;
      stored = isStray ? { ...plan, session: undefined } : plan;
      this.#follow(id, stored);
    };
    attempt('review', work, id);
    return stored;
  }

  #justFellDue(session: Session, now: number): boolean {
    const isDue = pendingWaits(session).some(
      (wait) => (nextReminderAt(wait, this.#context.config.schedule, session.snoozedUntil) ?? now) <= now,
    );
    return isDue && !this.#known.get(session.id)?.wasDue;
  }

  #follow(id: string, plan: Plan): void {
    const { wakeAt, heldBecause, session } = plan;
    const before = this.#known.get(id);
    clearTimeout(before?.timer);
    const news = heldBecause && heldBecause !== before?.heldBecause ? [`not spoken: ${heldBecause}`] : [];
    for (const outcome of [...plan.changes, ...news]) this.#context.log('review', outcome, { session: id });
    if (!session) this.debugLogs.delete(id);
    if (session) {
      const delayMs = wakeAt && Math.min(Math.max(1, Math.ceil(wakeAt - Date.now())), MAX_TIMER_MS);
      this.#known.set(id, {
        heldBecause,
        wasDue: Boolean(heldBecause ?? plan.due),
        timer: delayMs ? setTimeout(() => this.review(id), delayMs) : undefined,
      });
    } else {
      this.#known.delete(id);
    }
    const changed = JSON.stringify(session) !== JSON.stringify(this.latest.get(id));
    if (session) this.latest.set(id, session);
    else this.latest.delete(id);
    for (const listener of this.#listeners) listener(id, { ...plan, changed });
  }
}

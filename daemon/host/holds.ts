import { randomUUID } from 'node:crypto';
import { withDialogAnswered, withHookReply } from '../../src/answers/record.ts';
import { isPaused } from '../../src/config/pause.ts';
import { type Answer, type Hold, type HoldResult, MAX_REQUEST_LENGTH } from '../../src/core/answers.ts';
import { MINUTE } from '../../src/core/duration.ts';
import { isStillNews } from '../../src/reminders/news.ts';
import { updateSession } from '../../src/store/store.ts';
import type { Context } from '../context.ts';
import { whereabouts } from '../desk/attention.ts';
import { gatherCircumstances } from '../desk/circumstances.ts';
import type { Places } from '../places.ts';
import { Allowances } from './allowances.ts';
import { readPlan } from './plan-file.ts';
import type { Sessions } from './sessions.ts';

export interface Held extends Hold {
  id: string;
  since: number;
  expiresAt: number;
  /** The same by `performance.now()`, so that setting the clock back holds no hook for longer. */
  deadline: number;
}

type Ending = Extract<HoldResult, { ended: string }>['ended'];

const HIDE_DIALOG_MS = 2 * MINUTE;
const HOLD_SESSION_MS = 10 * MINUTE;
const WATCH_MS = 300;
/** A desktop that is slower than this to tell where the person is counts as not knowing. */
const LOOK_MS = 3000;
const MOST_HELD = 500;

/** The hooks and commands that wait for an answer. Each ends once, and only a person's answer decides anything. */
export class Holds {
  readonly #context: Context;
  readonly #sessions: Sessions;
  readonly #places: Places;
  readonly #onChange: (session: string) => void;
  readonly #held = new Map<Held, (result: HoldResult) => void>();
  readonly #allowances = new Allowances();
  #isWatching = false;

  constructor(context: Context, sessions: Sessions, places: Places, onChange: (session: string) => void) {
    this.#context = context;
    this.#sessions = sessions;
    this.#places = places;
    this.#onChange = onChange;
    sessions.onReviewed((id, { session }) => {
      if (!session || session.endedAt !== undefined) this.#allowances.forget(id);
      for (const held of this.list().filter((each) => each.session === id)) {
        if (!isStillNews(session, held.news)) this.#end(held, 'withdrawn', 'it was settled in the session');
        else if (isPaused(context.paths)) this.#end(held, 'paused', 'voice-nudge is paused');
      }
    });
  }

  /** Oldest first. */
  list(): Held[] {
    return [...this.#held.keys()].sort((a, b) => a.since - b.since);
  }

  /** `gone` tells that the process no longer waits. With `unlessAllowed`, it only asks about an earlier allowance. */
  async take(hold: Hold, gone: AbortSignal, { unlessAllowed = false } = {}): Promise<HoldResult> {
    const { paths, config, log } = this.#context;
    const since = hold.since ?? Date.now();
    if (isPaused(paths)) return { ended: 'paused' };
    const isCurrent = () => isStillNews(this.#sessions.review(hold.session)?.session, hold.news);
    if (hold.allowance && this.#allowances.covers(hold.session, hold.allowance)) {
      this.#record(hold);
      log('answer', 'allowed: the same call was allowed for this session', { session: hold.session });
      return { answer: { type: 'allow', scope: 'session' } };
    }
    if (!isCurrent()) return { ended: 'withdrawn' };
    if (unlessAllowed || this.#held.size >= MOST_HELD) return { ended: 'declined' };
    if (hold.blocks) {
      const [isElsewhere] = await this.#areElsewhere([hold]);
      if (!isElsewhere) return { ended: 'declined' };
    }
    if (gone.aborted || !isStillNews(this.#sessions.latest.get(hold.session), hold.news)) return { ended: 'withdrawn' };

    const longest = !hold.blocks ? Infinity : hold.request.kind === 'message' ? HOLD_SESSION_MS : HIDE_DIALOG_MS;
    const lifeMs = Math.min(longest, hold.expireAfterMs ?? config.answers.expireAfter);
    const [expiresAt, deadline] = [since + lifeMs, performance.now() + lifeMs];
    const held: Held = { ...hold, id: randomUUID(), since, expiresAt, deadline };
    const result = new Promise<HoldResult>((resolve) => this.#held.set(held, resolve));
    gone.addEventListener('abort', () => this.#end(held, 'withdrawn', 'nothing waits for it any more'));
    log('prompt', `open for an answer: ${hold.request.kind}`, { session: hold.session });
    this.#onChange(hold.session);
    this.#watch();
    return result;
  }

  answer(held: Held, answer: Answer): void {
    const resolve = this.#held.get(held);
    if (!resolve) throw new Error('That prompt is no longer open.');
    this.#held.delete(held);
    const { session, allowance, request } = held;
    resolve({
      answer: answer.type === 'approve-plan' && request.kind === 'plan' ? { ...answer, plan: request.plan } : answer,
    });
    if (allowance && answer.type === 'allow' && answer.scope === 'session') this.#allowances.add(session, allowance);
    this.#context.log('answer', `from outside the terminal: ${answer.type}`, { session });
    if (answer.type !== 'dismiss' || request.kind === 'ask') this.#record(held);
    this.#onChange(session);
  }

  /** A plan whose file has changed becomes a new prompt, which no answer to the old text can reach. True if it did. */
  followPlan(held: Held): boolean {
    const { request } = held;
    const plan = request.kind === 'plan' && request.file ? readPlan(request.file) : undefined;
    if (request.kind !== 'plan' || plan === undefined || plan.trim() === request.plan.trim()) return false;
    if (plan.length > MAX_REQUEST_LENGTH) {
      this.#end(held, 'declined', 'the plan has grown too large to show');
      return true;
    }
    Object.assign(held, { id: randomUUID(), request: { ...request, plan, changed: true } });
    this.#context.log('prompt', 'the plan has changed, and is shown afresh', { session: held.session });
    this.#onChange(held.session);
    return true;
  }

  handBackAll(): void {
    for (const held of this.list()) this.#end(held, 'unreachable', 'the daemon is stopping');
  }

  #record({ session: id, news, request }: Hold): void {
    const { paths, attempt } = this.#context;
    const store = () =>
      updateSession(paths, id, (session, now) =>
        request.kind === 'message' ? withHookReply(session, now) : withDialogAnswered(session, news),
      );
    attempt('answer', store, id);
    this.#sessions.review(id);
  }

  #end(held: Held, ended: Ending, reason: string): void {
    const resolve = this.#held.get(held);
    if (!resolve) return;
    this.#held.delete(held);
    resolve({ ended });
    this.#context.log('prompt', `closed with no decision: ${reason}`, { session: held.session });
    this.#onChange(held.session);
  }

  async #areElsewhere(holds: Hold[]): Promise<boolean[]> {
    const places = holds.map(({ session }) => {
      const known = this.#sessions.latest.get(session);
      return known ? this.#places.of(known) : { env: {} };
    });
    const late = new Promise<[]>((resolve) => setTimeout(resolve, LOOK_MS, []).unref());
    const all = await Promise.race([gatherCircumstances(this.#context, places, { forSpeech: false }), late]);
    return all.map(({ presence, idleAfterMs }) => whereabouts(presence, idleAfterMs) === 'elsewhere');
  }

  #watch(): void {
    if (this.#isWatching || this.#held.size === 0) return;
    this.#isWatching = true;
    const look = () =>
      this.#look().finally(() => {
        this.#isWatching = false;
        this.#watch();
      });
    setTimeout(() => this.#context.attempt('prompts', look), WATCH_MS);
  }

  async #look(): Promise<void> {
    const hasExpired = (held: Held) => Date.now() >= held.expiresAt || performance.now() >= held.deadline;
    for (const held of this.list().filter(hasExpired)) this.#end(held, 'expired', 'it has expired');
    for (const held of this.list()) this.followPlan(held);
    // A session with reminders to come is being watched already.
    for (const { session, news } of this.list()) {
      const wait = this.#sessions.latest.get(session)?.waits.find(({ id }) => id === news);
      if (wait?.retired) this.#sessions.review(session);
    }
    const blocking = this.list().filter(({ blocks }) => blocks);
    const elsewhere = blocking.length > 0 ? await this.#areElsewhere(blocking) : [];
    for (const [index, held] of blocking.entries()) {
      if (!elsewhere[index]) this.#end(held, 'withdrawn', 'the person may be back at the session');
    }
  }
}

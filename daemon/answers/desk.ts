import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { isPaused } from '../../src/config/pause.ts';
import { sessionSettings } from '../../src/config/session-settings.ts';
import type { Answer, Rules } from '../../src/core/answers.ts';
import type { Session } from '../../src/store/session.ts';
import { updateSession } from '../../src/store/store.ts';
import { errorMessage } from '../../src/system/files.ts';
import type { Context } from '../context.ts';
import { allowAlways } from '../host/always.ts';
import { type Held, Holds } from '../host/holds.ts';
import type { Sessions } from '../host/sessions.ts';
import type { Places } from '../places.ts';
import { fits, listQueue, type Queued } from './queue.ts';
import { sendToOwnInput } from './replies.ts';

/** A hook connects this soon after it has stored its wait. */
const ARRIVAL_MS = 150;
/** One to read the end of a connection, one to shut our own side, and one to close it. */
const TURNS_TO_NOTICE = 3;

/** Where every surface gets its prompts and hands in its answers. */
export class Desk {
  readonly holds: Holds;
  readonly #context: Context;
  readonly #sessions: Sessions;
  readonly #places: Places;
  readonly #events = new EventEmitter().setMaxListeners(0);
  /** The message that the person put away, by session. */
  readonly #dismissed = new Map<string, string>();
  readonly #sending = new Set<string>();

  constructor(context: Context, sessions: Sessions, places: Places) {
    this.#context = context;
    this.#sessions = sessions;
    this.#places = places;
    this.holds = new Holds(context, sessions, places, (id) => this.#changed(id));
    sessions.onReviewed((id, { session }) => (session ? this.#forgetQueued(session) : this.#dismissed.delete(id)));
  }

  /** A prompt has come or gone with no change to the session's record. */
  onChange(listener: (session: string) => void): void {
    this.#events.on('change', listener);
  }

  /** Head first. With `only`, the prompts of that session. */
  queue(only?: string): Queued[] {
    const { paths, config } = this.#context;
    if (isPaused(paths)) return [];
    const isWanted = (id: string) => only === undefined || id === only;
    const sessions = new Map([...this.#sessions.latest].filter(([id]) => isWanted(id)));
    const holds = this.holds.list().filter(({ session }) => isWanted(session));
    const mayReply = ({ origin }: Session) => sessionSettings(config, paths, origin?.env ?? {}).reply;
    return listQueue(sessions, holds, { now: Date.now(), mayReply }).filter(
      ({ prompt }) => this.#dismissed.get(prompt.session) !== prompt.id,
    );
  }

  /** Gives a hook that may still be connecting its moment, so that the first alert has its buttons. */
  async arrival(session: string, news: string): Promise<void> {
    if (this.queue(session).some((each) => each.news === news && each.prompt.route?.via !== 'none')) return;
    await once(this.#events, `change ${session}`, { signal: AbortSignal.timeout(ARRIVAL_MS) }).catch(() => {});
  }

  /** Rejects with a sentence for the person. The text of a reply that fails is kept on the session's record. */
  async answer(promptId: string, answer: Answer): Promise<void> {
    // A hook hangs up on a daemon that has stalled. The loop has to come round before its prompt is seen to have gone.
    for (let turn = 0; turn < TURNS_TO_NOTICE; turn++) await delay(1);
    const find = () => this.queue().find(({ prompt }) => prompt.id === promptId);
    const session = find()?.prompt.session ?? promptId.slice(0, Math.max(0, promptId.indexOf(' ')));
    // The terminal may have answered since the last look.
    if (this.#sessions.latest.has(session)) this.#sessions.review(session, { thorough: true });
    const queued = find();
    if (queued && !fits(queued.prompt.request, answer)) throw new Error('That is no answer to this prompt.');
    try {
      if (!queued) throw new Error('That prompt is no longer open, so nothing was sent.');
      await this.#deliver(queued, answer);
    } catch (error) {
      if (answer.type === 'text') this.keepUnsent(session, { text: answer.text, reason: errorMessage(error) });
      throw error;
    }
  }

  /** Sends a real prompt. False when the client has queued it and the session has yet to take it. */
  async send(session: Session, text: string): Promise<boolean> {
    const { id } = session;
    const { log, attempt, desktop } = this.#context;
    if (this.#sending.has(id)) throw new Error('Another reply to this session is on its way.');
    this.#sending.add(id);
    const late = await sendToOwnInput(this.#context, session, text).finally(() => this.#sending.delete(id));
    if (late) {
      const notice = { key: `${id} unsent`, title: 'Reply queued', body: late.reason };
      attempt('answer', () => desktop.notify(notice, this.#places.of(session)), id);
    } else {
      log('answer', 'from outside the terminal: a reply, which the session has confirmed', { session: id });
    }
    this.keepUnsent(id, late);
    return !late;
  }

  keepUnsent(id: string, unsent: Session['unsent']): void {
    if (!this.#sessions.latest.has(id)) return;
    if (unsent) this.#context.log('answer', `not delivered: ${unsent.reason}`, { session: id });
    updateSession(this.#context.paths, id, (session) => ({ ...session, unsent }));
    this.#sessions.review(id);
  }

  async #deliver({ prompt, held }: Queued, answer: Answer): Promise<void> {
    const id = prompt.session;
    if (answer.type === 'dismiss' && prompt.request.kind === 'message') this.#dismissed.set(id, prompt.id);
    if (held && answer.type === 'approve-plan' && this.holds.followPlan(held))
      throw new Error('The plan has just changed, so it was not approved. Read the new text first.');
    const rules =
      answer.type === 'always' && prompt.request.kind === 'permission' && prompt.request.always[answer.index];
    if (held && rules) {
      return this.#allowAlways(held, rules, answer);
    }
    if (held) return this.holds.answer(held, answer);
    if (answer.type !== 'text') return this.#changed(id);
    const session = this.#sessions.latest.get(id);
    if (!session || prompt.route?.via !== 'input')
      throw new Error('This session can only be answered in its own window.');
    const isTaken = await this.send(session, answer.text);
    if (isTaken) return;
    // A second reply would run as well. The reminders go on, since the session still waits.
    this.#dismissed.set(id, prompt.id);
    this.#changed(id);
  }

  /** Once the call is allowed its card is gone, and its page may be too. So a failure after that is also notified. */
  async #allowAlways(held: Held, rules: Rules, answer: Answer): Promise<void> {
    const { paths, desktop, log, attempt } = this.#context;
    const session = this.#sessions.latest.get(held.session);
    let isAllowed = false;
    try {
      await allowAlways(paths, session?.origin?.agent, rules, () => {
        this.holds.answer(held, answer);
        isAllowed = true;
      });
    } catch (error) {
      const notice = { key: `${held.session} rule`, title: 'Rule not saved', body: errorMessage(error) };
      log('error', `always allow: ${notice.body}`, { session: held.session });
      if (isAllowed && session) attempt('answer', () => desktop.notify(notice, this.#places.of(session)), session.id);
      throw error;
    }
  }

  /** A queued reply needs no more mention once the session takes prompts again. */
  #forgetQueued({ id, unsent, promptedAt = 0 }: Session): void {
    if (!unsent?.queuedAt || promptedAt <= unsent.queuedAt) return;
    const forget = async () => {
      await this.#context.desktop.withdraw(`${id} unsent`);
      this.keepUnsent(id, undefined);
    };
    this.#context.attempt('answer', forget, id);
  }

  #changed(id: string): void {
    this.#events.emit('change', id);
    this.#events.emit(`change ${id}`);
  }
}

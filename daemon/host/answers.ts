import { findKit } from '../../src/agents/kits.ts';
import { type Answer, fits } from '../../src/core/answers.ts';
import { Unsettled } from '../../src/core/kept.ts';
import type { Prompt, SessionView } from '../../src/core/view.ts';
import type { Context } from '../context.ts';
import type { Holds } from './holds.ts';
import { ONLY_IN_ITS_WINDOW, sendToOwnInput } from './replies.ts';
import type { Sessions } from './sessions.ts';
import { repliedPrompt } from './view.ts';

/** Takes each answer to its session by the route that it has. Every method rejects with a sentence for the person. */
export class Answers {
  /** The id of the message that the person has put away, by session. */
  readonly dismissed = new Map<string, string>();
  /** The sessions with a reply on its way into their own input. */
  readonly sending = new Set<string>();
  readonly #context: Context;
  readonly #sessions: Sessions;
  readonly #holds: Holds;

  constructor(context: Context, sessions: Sessions, holds: Holds) {
    this.#context = context;
    this.#sessions = sessions;
    this.#holds = holds;
    sessions.on('reviewed', (id) => sessions.latest.has(id) || this.dismissed.delete(id));
  }

  async answer(view: SessionView | undefined, promptId: string, answer: Answer, sending?: string): Promise<void> {
    const prompt = view?.prompts.find(({ id }) => id === promptId);
    if (!prompt) throw new Error('That prompt is no longer open, so nothing was sent.');
    if (!fits(prompt.request, answer)) throw new Error('That is no answer to this prompt.');
    await this.#deliver(prompt, answer, sending);
  }

  /** A reply to the session as such, whether or not it has a prompt. */
  async reply(view: SessionView, text: string, sending?: string): Promise<void> {
    if (!text.trim()) throw new Error('The reply is empty.');
    if (view.reply.via === 'none') throw new Error(view.reply.note);
    const prompt = repliedPrompt(view.prompts);
    await (prompt ? this.#deliver(prompt, { type: 'text', text }, sending) : this.#send(view.id, text, sending));
  }

  async #deliver({ id, session, about, request, route }: Prompt, answer: Answer, sending?: string): Promise<void> {
    const held = this.#holds
      .of(session)
      .find((each) => each.state !== 'offered' && (route ? each.about === about : each.id === id));
    if (answer.type === 'dismiss' && route) this.#dismiss(session, id);
    if (!held) {
      if (answer.type !== 'text') return;
      if (route?.via !== 'input') throw new Error(route?.note ?? ONLY_IN_ITS_WINDOW);
      return this.#send(session, answer.text, sending).catch((error: unknown) => {
        // A second reply would run as well as the queued one. The reminders go on, since the session still waits.
        if (error instanceof Unsettled && error.fate === 'queued') this.#dismiss(session, id);
        throw error;
      });
    }
    if (answer.type === 'approve-plan' && this.#holds.followPlan(held))
      throw new Error('The plan has just changed, so it was not approved. Read the new text first.');
    if (answer.type !== 'deny' && answer.type !== 'dismiss' && this.#holds.followFiles(held))
      throw new Error('A file has just changed, so the call was not allowed. Read the new changes first.');
    const rules = answer.type === 'always' && request.kind === 'permission' && request.always[answer.index];
    const allow = () => this.#holds.answer(held, answer, sending);
    if (!rules) return allow();
    const kit = findKit(this.#sessions.latest.get(session)?.session.origin?.agent);
    if (!kit?.allowAlways) throw new Error('This agent has no allow list.');
    await kit.allowAlways(rules, this.#context.paths, allow);
  }

  #dismiss(session: string, prompt: string): void {
    this.dismissed.set(session, prompt);
    this.#sessions.review(session);
  }

  async #send(id: string, text: string, sending?: string): Promise<void> {
    const session = this.#sessions.latest.get(id)?.session;
    if (!session) throw new Error('That session has ended.');
    if (this.sending.has(id)) throw new Error('Another reply to this session is on its way.');
    this.sending.add(id);
    await sendToOwnInput(this.#context.paths, session, text, sending).finally(() => this.sending.delete(id));
    this.#context.log('answer', 'from outside the terminal: a reply, which the session has confirmed', { session: id });
    this.#sessions.review(id);
  }
}

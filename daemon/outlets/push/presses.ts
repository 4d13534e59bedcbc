// Turns a press into its answer, once, and tells the person what became of it.
import { randomUUID } from 'node:crypto';
import { ownWords } from '../../../src/config/language.ts';
import { printable } from '../../../src/core/naming/identity.ts';
import { buttonTopic } from '../../../src/push/buttons.ts';
import { sendPush } from '../../../src/push/index.ts';
import { listen } from '../../../src/push/presses.ts';
import type { Desk, DeskContext } from '../../desk/outlet.ts';
import { type Button, isCutOff, type Push, type Pushes } from './pushes.ts';

const GONE = 'That prompt is no longer open, so nothing was sent.';
const RENEWED = 'The prompt has been renewed since that push, so nothing was sent. Use the newest one.';

export class Presses {
  readonly #desk: Desk;
  readonly #context: DeskContext;
  readonly #pushes: Pushes;
  readonly #closed: AbortSignal;
  readonly #onDone: () => void;
  readonly #underWay = new Set<Button>();
  #listening?: { to: string; stop: AbortController };

  constructor(desk: Desk, context: DeskContext, pushes: Pushes, closed: AbortSignal, onDone: () => void) {
    this.#desk = desk;
    this.#context = context;
    this.#pushes = pushes;
    this.#closed = closed;
    this.#onDone = onDone;
    closed.addEventListener('abort', () => this.#listening?.stop.abort());
  }

  /** Listens while any button is out, and finishes the presses that an earlier daemon began. */
  follow(): void {
    const { config, log, attempt } = this.#context;
    const armed = this.#pushes.all().filter(({ buttons }) => buttons.length > 0);
    for (const push of armed) for (const button of push.buttons) if (button.sending) this.#take(push, button);
    const topic = armed.length > 0 ? buttonTopic(config.push) : undefined;
    const to = JSON.stringify(topic);
    if (to === this.#listening?.to) return;
    this.#listening?.stop.abort();
    this.#listening = undefined;
    if (!topic) return;
    const stop = new AbortController();
    this.#listening = { to, stop };
    const onPress = (token: string) => {
      const found = this.#pushes.find(token);
      if (found) this.#take(found.push, found.button);
    };
    const onFailure = (cause: string) => log('error', `push: presses cannot be read: ${cause}`);
    attempt('push', () => listen(topic, { onPress, onFailure }, stop.signal));
  }

  #take(push: Push, button: Button): void {
    if (this.#underWay.has(button)) return;
    this.#underWay.add(button);
    const work = async () => {
      const verdict = await this.#carryOut(push, button);
      if (!this.#closed.aborted) await this.#tell(push, button, verdict);
      if (this.#closed.aborted) return;
      push.buttons = push.buttons.filter((each) => each !== button);
      // The press has used up its button, so a prompt that is still open needs new ones.
      if (verdict.is === 'not-sent') push.prompt = undefined;
      this.#underWay.delete(button);
      this.#pushes.save();
      this.#onDone();
    };
    this.#context.attempt('push', work, push.session);
  }

  async #carryOut(push: Push, button: Button): Promise<Verdict> {
    const { phone, labels } = ownWords(this.#context.config).screen;
    const { prompt, answer } = button;
    if (!button.sending) {
      const board = this.#desk.board();
      const open = board.sessions.get(push.session)?.prompts.find(({ about }) => about === push.about);
      // Behind a link that is down the prompt may still be open, and the link's refusal says so.
      const mayBeOpen = open?.id === prompt || (!push.endedAt && isCutOff(push, board));
      const isTaken = push.buttons.some((other) => other.prompt === prompt && other.sending);
      if (isTaken || !mayBeOpen)
        return { is: 'too late', label: phone.tooLate, reason: open && !isTaken ? RENEWED : GONE };
      button.sending = randomUUID();
      this.#pushes.save();
      // The outcome has the reason of a refusal.
      await this.#desk.act(push.session, { do: 'answer', id: button.sending, prompt, answer }).catch(() => {});
    }
    const outcome = await this.#desk.outcome(button.sending);
    if (outcome.is === 'delivered') return { is: outcome.is, label: phone.delivered };
    const label = { 'not-sent': labels.notDelivered, unconfirmed: phone.unconfirmed, queued: labels.replyQueued };
    return { ...outcome, label: label[outcome.is] };
  }

  async #tell({ id, session, name, host }: Push, button: Button, { is, label, reason }: Verdict): Promise<void> {
    const { config, log } = this.#context;
    log('push', `a button was pressed: ${is}`, { session });
    const text = [button.label, reason && printable(reason)].filter(Boolean).join(': ');
    const message = { session, name, host, label, text, ntfy: { id: `${id}-outcome`, isQuiet: is === 'delivered' } };
    const failures = await sendPush({ ...config.push, webhook: {} }, message, this.#closed);
    for (const failure of failures) log('error', `push: ${failure}`, { session });
  }
}

interface Verdict {
  /** For the log. */
  is: string;
  label: string;
  reason?: string;
}

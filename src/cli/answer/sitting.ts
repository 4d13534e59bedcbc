// Shows the queue's prompts in a terminal until one is dealt with, and keeps up with what happens to it elsewhere.
import { splitId } from '../../core/remote.ts';
import { callDaemon } from '../../link/client.ts';
import type { Waiter } from '../../link/protocol.ts';
import { errorMessage } from '../../system/files.ts';
import type { Paths } from '../../system/paths.ts';
import { CliError } from '../cli-error.ts';
import { JUMP_TIMEOUT_MS } from '../jump.ts';
import { tellLink } from '../link-warnings.ts';
import { readRemotes } from '../remotes.ts';
import type { Deed } from './card.ts';
import { textIn } from './field.ts';
import { withObstacle } from './hindrances.ts';
import { type Form, frameOf, type Screen } from './layout.ts';
import { openForm, press } from './press.ts';
import { demandDelivery, LOOK_TIMEOUT_MS, readQueue, readRequest, sendAnswer } from './sending.ts';
import type { Tty } from './terminal.ts';
import { oneLine, paintFor } from './text.ts';

const LOOK_MS = 400;
/** Keys that follow a change this closely were meant for the text before it. */
const NOTICE_MS = 1000;
const ENDED = 'This prompt has ended elsewhere, so nothing was sent.';
const HANDED_BACK = "This prompt has gone back to the session's own window, so nothing was sent.";
const SILENT = 'The daemon does not answer, so this may be out of date, and nothing can be sent.';
const CHANGED = 'This prompt has changed, so nothing was sent. Read it again.';

const DONE = {
  allow: 'Allowed',
  always: 'Allowed, and the rule is saved',
  offer: 'Allowed',
  deny: 'Denied',
  choices: 'Answered',
  'approve-plan': 'Approved',
  text: 'Delivered',
  dismiss: 'Dismissed',
};

export type Ending = { is: 'left' | 'jumped' } | { is: 'answered'; words: string };

const isSameWait = (a: Waiter, b: Waiter) => a.session === b.session && a.about === b.about;
const typedIn = ({ drafts }: Form) => Object.values(drafts).flatMap((field) => textIn(field).trim() || []);

export class Sitting {
  readonly #paths: Paths;
  readonly #terminal: Tty;
  readonly #session?: string;
  readonly #paint = paintFor(process.stdout);
  /** The forms that Tab has passed by. */
  #aside: Form[] = [];
  #queue: Waiter[] = [];
  #form!: Form;
  #sent: string[] = [];

  constructor(paths: Paths, terminal: Tty, session?: string) {
    this.#paths = paths;
    this.#terminal = terminal;
    this.#session = session;
  }

  /** What was typed and has gone nowhere. */
  get unsent(): string[] {
    const others = this.#aside.flatMap(typedIn);
    return [...(this.#form ? typedIn(this.#form) : []).filter((text) => !this.#sent.includes(text)), ...others];
  }

  /** Undefined when nothing waits. Rejects when the prompt ends with nothing delivered. */
  async run(): Promise<Ending | undefined> {
    if (!(await this.#terminal.settle())) return { is: 'left' };
    this.#queue = await readQueue(this.#paths, this.#session);
    if (!this.#queue[0]) return undefined;
    await this.#open(this.#queue[0]);
    for (let lookedAt = performance.now(); ; ) {
      this.#draw();
      const key = await this.#terminal.next(LOOK_MS);
      if (key?.name === 'escape') return this.#leave();
      if (key?.name === 'tab') await this.#skip();
      else if (key) {
        const { form, deed } = press(this.#form, key, this.#screen());
        this.#form = form;
        const ending = deed && (await this.#carryOut(deed));
        if (ending) return ending;
      }
      if (performance.now() - lookedAt < LOOK_MS) continue;
      if (!(await this.#follow())) return this.#leave();
      lookedAt = performance.now();
    }
  }

  #screen = (): Screen => ({ ...this.#terminal.size(), paint: this.#paint });

  /** Words whose prompt went from under them are kept in the panel too, since a popup's screen does not last. */
  async #leave(): Promise<Ending> {
    const { waiter, over } = this.#form;
    const words = { session: waiter.session, text: typedIn(this.#form).join('\n'), reason: over ?? '' };
    if (over) await callDaemon(this.#paths, 'keep', words, LOOK_TIMEOUT_MS).catch(() => {});
    return { is: 'left' };
  }

  #draw(): void {
    const others = this.#queue.filter((each) => !isSameWait(each, this.#form.waiter)).length;
    const { rows, form } = frameOf(this.#form, this.#screen(), others, Date.now());
    this.#form = form;
    this.#terminal.draw(rows);
  }

  async #open(waiter: Waiter, drafts?: Form['drafts']): Promise<void> {
    const [shown, request] = await Promise.all([withObstacle(this.#paths, waiter), readRequest(this.#paths, waiter)]);
    this.#form = openForm(shown, request, drafts);
    this.#terminal.dropKeys();
  }

  async #skip(): Promise<void> {
    const at = this.#queue.findIndex((each) => isSameWait(each, this.#form.waiter));
    const next = this.#queue[(at + 1) % this.#queue.length];
    if (!next || isSameWait(next, this.#form.waiter)) return;
    const earlier = this.#aside.find(({ waiter }) => isSameWait(waiter, next));
    const passed = this.#form;
    if (earlier && earlier.waiter.prompt?.id === next.prompt?.id) this.#form = earlier;
    else await this.#open(next, earlier?.drafts);
    this.#aside = [...this.#aside.filter((each) => each !== earlier), passed];
  }

  /** While there is typing, the form stays: the rest of the sentence would otherwise go to the shell. False after Esc. */
  async #follow(): Promise<boolean> {
    const queue = await readQueue(this.#paths, this.#session, this.#form.waiter.session).catch(() => undefined);
    const { waiter, drafts, selected } = this.#form;
    this.#queue = queue ?? this.#queue;
    const now = queue?.find((each) => isSameWait(each, waiter));
    if (!queue) this.#form.over = SILENT;
    else if (now && now.prompt?.id === waiter.prompt?.id)
      this.#form = { ...this.#form, waiter: await withObstacle(this.#paths, now), over: undefined };
    else if (now?.prompt) {
      await this.#open(now, drafts);
      this.#form.notice = CHANGED;
      if (selected && selected in drafts) this.#form.selected = selected;
      this.#draw();
      return this.#form.selected !== undefined || this.#terminal.settle(NOTICE_MS);
    } else {
      const cutOff = now ? undefined : await this.#whyCutOff(waiter);
      this.#form.over = cutOff ?? (now ? HANDED_BACK : ENDED);
      if (!cutOff && typedIn(this.#form).length === 0) throw new CliError(this.#form.over);
    }
    return true;
  }

  /** A prompt that has gone with its link may come back with it. */
  async #whyCutOff({ session }: Waiter): Promise<string | undefined> {
    const { link } = splitId(session);
    const { links } = link ? await readRemotes(this.#paths) : { links: [] };
    const down = links.find(({ name, state }) => name === link && state !== 'up');
    return down && tellLink(down, Date.now(), 'nothing can be sent');
  }

  /** Undefined when it has failed and the prompt is still there to answer. */
  async #carryOut(deed: Deed): Promise<Ending | undefined> {
    const { waiter } = this.#form;
    if (deed.do === 'jump' && deed.copy && (await this.#terminal.copy(deed.copy))) this.#sent = [deed.copy.trim()];
    // A frozen daemon would keep the keyboard, Ctrl-C included, for as long as a call may take.
    if (this.#form.over === SILENT) return this.#stay(SILENT);
    this.#form.notice = deed.do === 'send' ? 'Sending…' : 'Going there…';
    this.#draw();
    if (deed.do === 'jump') {
      try {
        await callDaemon(this.#paths, 'jump', { session: waiter.session }, JUMP_TIMEOUT_MS);
        return { is: 'jumped' };
      } catch (error) {
        return this.#stay(`${deed.copy ? 'Copied, but could' : 'Could'} not go there: ${errorMessage(error)}`);
      }
    }
    const { answer } = deed;
    const outcome = await sendAnswer(this.#paths, waiter, answer);
    if (outcome.is === 'not-sent') {
      const queue = await readQueue(this.#paths, waiter.session).catch(() => []);
      if (queue.some((each) => each.prompt && isSameWait(each, waiter))) return this.#stay(outcome.reason);
    }
    const words = answer.type === 'choices' ? answer.choices.flat() : Object.values(answer);
    if (outcome.is === 'delivered' || outcome.is === 'queued') this.#sent = words.map((each) => String(each).trim());
    demandDelivery(outcome);
    return { is: 'answered', words: `${DONE[answer.type]}: ${oneLine(waiter.caption)}` };
  }

  #stay(notice: string): undefined {
    this.#form.notice = notice;
    this.#terminal.dropKeys();
  }
}

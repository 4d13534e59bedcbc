import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import * as z from 'zod/mini';
import { HOUR } from '../../src/core/duration.ts';
import { wordsPrint } from '../../src/core/fingerprint.ts';
import { hasHeard, type KeptWords, type SendingOutcome, typedIn } from '../../src/core/kept.ts';
import { splitId } from '../../src/core/remote.ts';
import type { SessionView } from '../../src/core/view.ts';
import type { Sending } from '../../src/link/host.ts';
import { poll } from '../../src/system/poll.ts';
import type { Context } from '../context.ts';
import { type Entry, Ledger } from './ledger.ts';
import type { DeskHost } from './types.ts';

/** A hook that has an answer, or a client that has a prompt, shows it within this time. */
const TRACE_MS = 5000;
/** How long a daemon that stops waits for the sendings that are under way. */
const FINISH_MS = 1500;
/** A host forgets old sendings, and would then say that they were not sent. */
const TRACEABLE_MS = 24 * HOUR;
const MOST_NAMES = 1000;
const DELIVERED = { is: 'delivered' } as const;
const NEVER_CAME = { is: 'not-sent', reason: 'It did not reach the daemon.' } as const;
const STOPPING = { is: 'not-sent', reason: 'The daemon was stopping, so nothing was sent.' } as const;

/** Takes answers and replies to the host, knows what became of each, and keeps the words that did not arrive. */
export class Sendings {
  readonly #context: Context;
  readonly #host: DeskHost;
  readonly #onChange: () => void;
  readonly #ledger: Ledger;
  readonly #underWay = new Map<string, Promise<SendingOutcome>>();
  readonly #tracing = new Set<string>();
  /** Ended sessions stay here, since words can come for one. */
  readonly #names = new Map<string, string>();
  #isClosed = false;

  constructor(context: Context, host: DeskHost, onChange: () => void) {
    this.#context = context;
    this.#host = host;
    this.#onChange = onChange;
    this.#ledger = new Ledger(context);
  }

  /** Finds out about the sendings that an earlier daemon left open. That daemon must have ended. */
  start(): void {
    this.#ledger.load();
    for (const entry of this.#ledger.all()) {
      if (!entry.outcome) void this.#follow(entry, this.#trace(entry));
      else if (entry.outcome.is === 'unconfirmed' && entry.text) this.#traceAgain(entry);
    }
  }

  get kept(): KeptWords[] {
    return this.#ledger
      .withWords()
      .flatMap(({ text, outcome, ...rest }) =>
        text && outcome && outcome.is !== 'delivered'
          ? { ...rest, text, reason: outcome.reason, fate: outcome.is }
          : [],
      );
  }

  async send(session: string, sending: Sending, view: SessionView | undefined): Promise<SendingOutcome> {
    const { id = randomUUID() } = sending;
    if (this.#ledger.get(checked(id))) return this.outcome(id);
    const request = sending.do === 'answer' ? view?.prompts.find((each) => each.id === sending.prompt) : undefined;
    const entry = this.#entry(
      id,
      session,
      sending.do === 'reply' ? sending.text : typedIn(sending.answer, request?.request),
    );
    if (this.#isClosed) return this.#settle(entry, STOPPING);
    // The client would run a second copy as well as the one in its queue.
    const isReply = sending.do === 'reply' || request?.request.kind === 'message';
    const queued = this.#twinsOf(entry).find(({ outcome }) => outcome?.is === 'queued');
    if (isReply && queued?.outcome) return this.#settle({ ...entry, at: queued.at }, queued.outcome);
    this.#ledger.put(entry);
    const sent = this.#host.send(session, { ...sending, id });
    return this.#follow(
      entry,
      sent.then((receipt) => (receipt.ok ? DELIVERED : { is: receipt.fate ?? 'not-sent', reason: receipt.reason })),
    );
  }

  /** An unknown id goes on record as not sent, so that the answer stays true if its sending is only late. */
  async outcome(id: string): Promise<SendingOutcome> {
    const known = this.#underWay.get(id) ?? this.#ledger.get(checked(id))?.outcome;
    if (!known) this.#ledger.put({ ...this.#entry(id, ''), outcome: NEVER_CAME });
    return known ?? NEVER_CAME;
  }

  keep(session: string, text: string, reason: string): void {
    const entry = this.#entry(randomUUID(), session, text);
    if (!entry.text || this.#twinsOf(entry).length > 0) return;
    // Words that were used again, and then added to, are kept once.
    for (const each of this.kept)
      if (each.session === session && each.fate === 'not-sent' && text.startsWith(each.text)) this.discard(each.id);
    this.#settle(entry, { is: 'not-sent', reason });
  }

  discard(id: string): void {
    const entry = this.#ledger.get(id);
    if (entry?.outcome) this.#put({ ...entry, text: undefined });
  }

  /** For each change of a session. Without a view, it is over. */
  see(session: string, view: SessionView | undefined): void {
    if (view) this.#learnName(view);
    if (view?.unsent) this.#adopt(session, view.unsent);
    for (const entry of this.#ledger.withWords()) {
      if (entry.session !== session) continue;
      const { id, text, outcome, at } = entry;
      if (!text || !outcome) continue;
      if (view && hasHeard(view.heard, wordsPrint(text), at)) {
        if (outcome.is === 'not-sent') this.discard(id);
        else this.#settle(entry, DELIVERED);
      } else if (outcome.is === 'unconfirmed') this.#traceAgain(entry);
    }
  }

  /** Finds out about the sendings whose receipts this link has lost. */
  traceOver(link: string): void {
    for (const entry of this.#ledger.all()) {
      const isWanted = entry.outcome?.is === 'unconfirmed' && (entry.text || isRecent(entry));
      if (isWanted && splitId(entry.session).link === link) this.#traceAgain(entry);
    }
  }

  /** What is still under way after this is left for the next daemon to trace. */
  async close(): Promise<void> {
    this.#isClosed = true;
    if (this.#underWay.size > 0) await Promise.race([Promise.all(this.#underWay.values()), delay(FINISH_MS)]);
  }

  #entry(id: string, session: string, text?: string): Entry {
    const name = this.#names.get(session) || splitId(session).id.slice(0, 8);
    return { id, session, name, at: Date.now(), text: text?.trim() ? text : undefined };
  }

  #learnName({ id, exactTitle }: SessionView): void {
    this.#names.delete(id);
    this.#names.set(id, exactTitle);
    if (this.#names.size > MOST_NAMES) this.#names.delete(this.#names.keys().next().value ?? '');
  }

  /** The record lets go of its words only once they are on disk here. */
  #adopt(session: string, { text, reason, queuedAt }: NonNullable<SessionView['unsent']>): void {
    const entry = this.#entry(randomUUID(), session, text);
    const outcome = { is: queuedAt ? 'queued' : 'not-sent', reason } as const;
    if (!this.#put(this.#twinsOf(entry)[0] ?? { ...entry, at: queuedAt ?? entry.at, outcome })) return;
    queueMicrotask(() => void this.#host.send(session, { do: 'record', event: { type: 'unsent-moved' } }));
  }

  #follow(entry: Entry, work: Promise<SendingOutcome>): Promise<SendingOutcome> {
    const settled = work.then((outcome) => {
      this.#underWay.delete(entry.id);
      return this.#settle(entry, outcome);
    });
    this.#underWay.set(entry.id, settled);
    return settled;
  }

  async #trace({ session, id }: Entry): Promise<SendingOutcome> {
    let found: SendingOutcome = NEVER_CAME;
    await poll(async () => {
      found = await this.#host.trace(session, id);
      return found.is !== 'unconfirmed';
    }, TRACE_MS);
    return found;
  }

  #traceAgain(entry: Entry): void {
    const { id, session } = entry;
    if (this.#tracing.has(id) || this.#host.isOutOfReach?.(session)) return;
    this.#tracing.add(id);
    const work = async () => {
      const found = await this.#trace(entry).finally(() => this.#tracing.delete(id));
      const isKnown =
        found.is === 'delivered' || (found.is !== 'unconfirmed' && splitId(session).link && isRecent(entry));
      const current = this.#ledger.get(id);
      if (isKnown && current?.outcome?.is === 'unconfirmed') this.#settle(current, found);
    };
    this.#context.attempt('answer', work, session);
  }

  /** The other kept entries with the same words for the same session. */
  #twinsOf({ id, session, text }: Entry): Entry[] {
    const isTwin = (other: Entry) =>
      other.id !== id && other.session === session && other.text?.trim() === text?.trim();
    return text ? this.#ledger.all().filter((other) => other.outcome && isTwin(other)) : [];
  }

  /** The same words are kept once. A new failure does not hide that an earlier copy may have arrived. */
  #settle(entry: Entry, outcome: SendingOutcome): SendingOutcome {
    const twins = this.#twinsOf(entry);
    const isCovered = outcome.is === 'not-sent' && twins.some((twin) => twin.outcome?.is !== 'not-sent');
    this.#put({ ...entry, outcome, text: outcome.is === 'delivered' || isCovered ? undefined : entry.text });
    if (!isCovered) for (const { id } of twins) this.discard(id);
    if (outcome.is !== 'delivered' && entry.text)
      this.#context.log('answer', `not delivered: ${outcome.reason}`, { session: entry.session });
    return outcome;
  }

  #put(entry: Entry): boolean {
    this.#onChange();
    return this.#ledger.put(entry);
  }
}

const isRecent = ({ at }: Entry) => Date.now() - at < TRACEABLE_MS;

/** An id becomes a file's name. */
function checked(id: string): string {
  if (!z.uuid().safeParse(id).success) throw new Error('That is not the id of an answer or a reply.');
  return id;
}

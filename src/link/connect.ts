// The desk's end of a link: the host that `serveHost` serves at the other end, which is not trusted.
import { version } from '../../package.json';
import type { SendingOutcome } from '../core/kept.ts';
import { errorMessage } from '../system/files.ts';
import type { JsonObject } from '../system/json.ts';
import { isModest, screened } from './bounds.ts';
import { type Args, CALLS, helloShape, MAX_OPEN_CALLS, type Method, PROTOCOL, type ResultOf } from './calls.ts';
import { onBeat, type Pipe, PipeEnd } from './channel.ts';
import type { Failure } from './faults.ts';
import { type Frame, frameOf } from './frames.ts';
import { type Host, type HostCommand, LINK_DOWN, type Receipt, type ViewListener } from './host.ts';
import { RemoteViews } from './remote-views.ts';

/** From the start of the command to the end of the snapshot. */
const OPEN_MS = 30_000;
const PING_MS = 3000;
const CALL_MS = 15_000;
/** The voice waits for a reminder to be counted, also with this machine's reminders. */
const RECORD_MS = 6000;
/** A reply takes as long as its session does. */
const SENDING_MS = 120_000;
const BROKE = 'The link to its machine went down before the session had confirmed this.';
const SILENT = 'Its machine does not answer.';

export interface Peer {
  version: string;
  /** The same over any link to one running daemon. */
  instance?: string;
}

export interface ConnectOptions {
  /** Why this peer is not wanted, if it is not. It is asked before the peer takes this for a desk. */
  refuse?(peer: Peer): Failure | undefined;
  warn?(problem: string): void;
  onNoise?(text: string): void;
}

/** The host has answered a call with an error, so it is known not to have obeyed. */
class Refusal extends Error {}

/** Its views come in this machine's clock, and go when the link ends. */
export class RemoteHost implements Host {
  /** Set once it has said hello. */
  peer?: Peer;
  /** True once every session has been told of, and false if the link ends first. */
  readonly ready: Promise<boolean>;
  /** With the cause, unless the streams just ended. */
  readonly ended: Promise<Failure | undefined>;
  readonly #options: ConnectOptions;
  readonly #channel: PipeEnd;
  readonly #views: RemoteViews;
  readonly #calls = new Map<unknown, (outcome: JsonObject | Error) => void>();
  readonly #opening = setTimeout(() => this.close({ fault: 'silent', reason: SILENT }), OPEN_MS);
  #onReady = (_isReady: boolean) => {};
  #onEnded = (_failure?: Failure) => {};
  #stopBeats?: () => void;
  #lastCall = 0;
  /** A ping is overdue and nothing has come since, so no other command need wait as long. */
  #isStalled = false;

  constructor(pipe: Pipe, options: ConnectOptions = {}) {
    this.#options = options;
    this.#views = new RemoteViews((problem) => options.warn?.(problem));
    this.ready = new Promise((resolve) => {
      this.#onReady = resolve;
    });
    this.ended = new Promise((resolve) => {
      this.#onEnded = resolve;
    });
    this.#channel = new PipeEnd(pipe, {
      onFrame: (frame) => this.#take(frame),
      onEnd: (reason) => this.close(reason ? { fault: 'other', reason } : undefined),
      onNoise: options.onNoise,
    });
  }

  get isOpen(): boolean {
    return this.#channel.isOpen;
  }

  get sessionIds(): ReadonlySet<string> {
    return this.#views.ids;
  }

  close(failure?: Failure): void {
    this.#onEnded(failure);
    this.#onReady(false);
    this.#channel.close();
    clearTimeout(this.#opening);
    this.#stopBeats?.();
    for (const settle of this.#calls.values()) settle(new Error(BROKE));
    this.#views.clear();
  }

  watch(listener: ViewListener): () => void {
    return this.#views.watch(listener);
  }

  /** A command goes only once a ping has come back, so that none lies waiting in the pipe of a frozen machine. */
  async send(session: string, command: HostCommand): Promise<Receipt> {
    const askedAt = this.#isStalled ? undefined : await this.call('ping', {}, PING_MS).catch(() => undefined);
    if (askedAt === undefined) {
      this.#isStalled = true;
      return { ok: false, reason: this.isOpen ? 'Its machine does not answer, so nothing was sent.' : LINK_DOWN };
    }
    const timeoutMs = command.do === 'record' ? RECORD_MS : SENDING_MS;
    return this.call('send', { session, command, askedAt }, timeoutMs).catch((error) => ({
      ok: false,
      reason: errorMessage(error),
      ...(!(error instanceof Refusal) && { fate: 'unconfirmed' as const }),
    }));
  }

  trace(session: string, id: string): Promise<SendingOutcome> {
    return this.call('trace', { session, id }).catch(() => ({ is: 'unconfirmed', reason: BROKE }));
  }

  conversation(session: string, knownVersion?: string) {
    return this.call('conversation', { session, knownVersion });
  }

  async story(session: string) {
    return (await this.call('story', { session })).map(({ agoMs, ...entry }) => ({ ...entry, at: Date.now() - agoMs }));
  }

  toolCall(session: string, item: string) {
    return this.call('toolCall', { session, item });
  }

  viewers(session: string) {
    return this.call('viewers', { session });
  }

  attend(isOnShow: boolean): void {
    this.call('attend', { isOnShow }).catch(() => {});
  }

  /** Rejects with a sentence for the person. */
  call<Name extends Method>(method: Name, args: Args<Name>, timeoutMs = CALL_MS): Promise<ResultOf<Name>> {
    if (!this.isOpen) return Promise.reject(new Refusal(LINK_DOWN));
    if (this.#calls.size >= MAX_OPEN_CALLS) return Promise.reject(new Refusal('Its machine is too busy.'));
    const id = ++this.#lastCall;
    return new Promise((resolve, reject) => {
      const settle = (outcome: JsonObject | Error) => {
        this.#calls.delete(id);
        clearTimeout(timer);
        if (outcome instanceof Error) return reject(outcome);
        if (typeof outcome.error === 'string') return reject(new Refusal(screened(outcome.error)));
        const checked = isModest(outcome.value) ? CALLS[method].result.safeParse(outcome.value) : undefined;
        if (checked?.success) resolve(checked.data as ResultOf<Name>);
        else reject(new Error('The answer from its machine is not valid.'));
      };
      const timer = setTimeout(() => settle(new Error('Its machine did not answer in time.')), timeoutMs);
      this.#calls.set(id, settle);
      const frame = frameOf('call', { id, method, args });
      if (this.#stopBeats) this.#channel.write(frame);
      else void this.ready.then(() => this.#channel.write(frame));
    });
  }

  #take(frame: Frame): void {
    const { type, fields } = frame;
    this.#isStalled = false;
    if (!this.peer) {
      if (type === 'hello') this.#greet(fields);
    } else if (type === 'view') this.#views.take(frame);
    else if (type === 'result') this.#calls.get(fields.id)?.(fields);
    else if (type === 'ready') {
      clearTimeout(this.#opening);
      this.#onReady(true);
    }
  }

  #greet(fields: JsonObject): void {
    const hello = helloShape.safeParse(fields).data;
    if (!hello) throw new Error('What answered is not voice-nudge.');
    this.peer = hello;
    const failure = mismatchOf(hello) ?? this.#options.refuse?.(hello);
    if (failure) {
      this.close(failure);
      return;
    }
    this.#stopBeats = onBeat(() => this.#beat());
    this.#channel.write(frameOf('watch', { protocol: PROTOCOL, version }));
  }

  /** A network that drops, or a machine that sleeps, closes nothing. */
  #beat(): void {
    if (!this.#channel.hasHeard) this.close({ fault: 'silent', reason: SILENT });
    this.#channel.hasHeard = false;
    this.call('ping', {}).then(
      (now) => this.#views.setClock(now),
      () => {},
    );
  }
}

function mismatchOf(hello: { protocol: number; version: string }): Failure | undefined {
  if (hello.protocol === PROTOCOL) return undefined;
  const both = `voice-nudge ${hello.version} there cannot talk to ${version} here.`;
  return hello.protocol < PROTOCOL
    ? { fault: 'older', reason: `${both} Upgrade the other machine, with \`nudge link add\`.` }
    : { fault: 'newer', reason: `${both} Upgrade this machine, with \`nudge update\`.` };
}

export const connectHost = (pipe: Pipe, options?: ConnectOptions) => new RemoteHost(pipe, options);

// One host that stands for this machine's and for those of all the links.
import type { SendingOutcome } from '../../src/core/kept.ts';
import { type LinkStatus, splitId } from '../../src/core/remote.ts';
import type { SessionView } from '../../src/core/view.ts';
import { type Host, type HostCommand, LINK_DOWN, type Receipt, type ViewListener } from '../../src/link/host.ts';
import type { Context } from '../context.ts';
import type { KeptLink } from './link.ts';
import type { DeskHost } from './types.ts';

const NOT_ITS_PROMPT = { ok: false, reason: 'That prompt is not of this session.' } as const;
const UNTRACED = { is: 'unconfirmed', reason: 'The link to its machine is down, so this may have arrived.' } as const;

export class Hosts implements DeskHost {
  readonly #context: Context;
  readonly #local: Host;
  readonly #onStatus: (link: string) => void;
  readonly #links = new Map<string, KeptLink>();
  readonly #views = new Map<string, SessionView>();
  readonly #lastSeen = new Map<string, SessionView>();
  readonly #listeners = new Set<ViewListener>();
  #isOnShow = false;
  #isClosed = false;

  constructor(context: Context, local: Host, onStatus: (link: string) => void) {
    this.#context = context;
    this.#local = local;
    this.#onStatus = onStatus;
  }

  get links(): LinkStatus[] {
    // A link's sessions go as it closes, a moment before it can say why. They must not seem to have ended.
    return [...this.#links.values()].map(({ status, host }) =>
      status.state === 'up' && !host ? { ...status, state: 'down', since: Date.now() } : status,
    );
  }

  /** The sessions of the links that are down, as they were last seen. */
  get outOfReach(): SessionView[] {
    return [...this.#lastSeen.values()].filter(({ id }) => this.isOutOfReach(id));
  }

  isOutOfReach(session: string): boolean {
    const { link } = splitId(session);
    return link !== undefined && this.#links.has(link) && !this.#links.get(link)?.host;
  }

  /** Opens and closes links, until they are those of the settings. Unless it is up, `retried` is opened afresh. */
  async follow(retried?: string): Promise<void> {
    if (this.#links.size + Object.keys(this.#context.config.links).length === 0) return;
    const { KeptLink } = await import('./link.ts');
    const wanted = new Map(this.#isClosed ? [] : Object.entries(this.#context.config.links));
    for (const [name, link] of this.#links) {
      const isRetried = name === retried && !link.host;
      if (!isRetried && JSON.stringify(link.command) === JSON.stringify(wanted.get(name)?.command)) continue;
      void link.close();
      this.#links.delete(name);
      this.#onStatus(name);
    }
    for (const [name, { command }] of wanted) {
      if (this.#links.has(name)) continue;
      const link = new KeptLink(name, command, {
        context: this.#context,
        links: this.#links,
        onView: (id, view) => this.#tell(id, view),
        onStatus: ({ host }) => {
          for (const id of this.#lastSeen.keys()) if (!this.isOutOfReach(id)) this.#lastSeen.delete(id);
          if (this.#isOnShow) host?.attend(this.#isOnShow);
          this.#onStatus(name);
        },
      });
      this.#links.set(name, link);
      this.#onStatus(name);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#links.values()].map((link) => link.close()));
  }

  watch(listener: ViewListener): () => void {
    const unwatch = this.#local.watch(listener);
    this.#listeners.add(listener);
    for (const [id, view] of this.#views) listener(id, view);
    return () => {
      unwatch();
      this.#listeners.delete(listener);
    };
  }

  async send(session: string, command: HostCommand): Promise<Receipt> {
    const { host, link, id } = this.#find(session);
    if (!host) return { ok: false, reason: LINK_DOWN };
    if (command.do !== 'answer' || link === undefined) return host.send(id, command);
    const prompt = splitId(command.prompt);
    return prompt.link === link ? host.send(id, { ...command, prompt: prompt.id }) : NOT_ITS_PROMPT;
  }

  async trace(session: string, sending: string): Promise<SendingOutcome> {
    const { host, id } = this.#find(session);
    return host ? host.trace(id, sending) : UNTRACED;
  }

  conversation(session: string, knownVersion?: string) {
    return this.#ask(session, (host, id) => host.conversation(id, knownVersion));
  }

  story(session: string) {
    return this.#ask(session, (host, id) => host.story(id));
  }

  toolCall(session: string, item: string) {
    return this.#ask(session, (host, id) => host.toolCall(id, item));
  }

  viewers(session: string) {
    return this.#ask(session, (host, id) => host.viewers(id));
  }

  attend(isOnShow: boolean): void {
    this.#isOnShow = isOnShow;
    this.#local.attend(isOnShow);
    for (const { host } of this.#links.values()) host?.attend(isOnShow);
  }

  #find(session: string): { host?: Host; link?: string; id: string } {
    const { link, id } = splitId(session);
    return { host: link === undefined ? this.#local : this.#links.get(link)?.host, link, id };
  }

  async #ask<Value>(session: string, ask: (host: Host, id: string) => Promise<Value>): Promise<Value> {
    const { host, id } = this.#find(session);
    if (!host) throw new Error('The link to its machine is down.');
    return ask(host, id);
  }

  #tell(id: string, view?: SessionView): void {
    const last = !view && this.isOutOfReach(id) && this.#views.get(id);
    if (last) this.#lastSeen.set(id, { ...last, prompts: [] });
    if (view) this.#views.set(id, view);
    else this.#views.delete(id);
    for (const listener of this.#listeners) this.#context.attempt('link', () => listener(id, view));
  }
}

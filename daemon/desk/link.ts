// Keeps one link up: opens it, and opens it again whenever it ends.
import { setTimeout as delay } from 'node:timers/promises';
import { type LinkStatus, remoteId } from '../../src/core/remote.ts';
import { INSTANCE } from '../../src/link/calls.ts';
import type { Peer, RemoteHost } from '../../src/link/connect.ts';
import type { Failure, LinkFault } from '../../src/link/faults.ts';
import type { ViewListener } from '../../src/link/host.ts';
import { openLink } from '../../src/link/open.ts';
import { onLink } from '../../src/link/remote-view.ts';
import { errorMessage } from '../../src/system/files.ts';
import type { Context } from '../context.ts';
import { Newcomers } from './newcomers.ts';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 15_000;
/** A server bans an address that fails to log in often. */
const LONGEST_LOGIN_RETRY_MS = 300_000;
/** A link that has lasted this long starts its back-off afresh. */
const STEADY_MS = 5000;

/** How long to wait after this many failures in a row. */
export function retryAfterMs(failures: number, fault: LinkFault): number {
  if (fault === 'password') return Math.min(FIRST_RETRY_MS * 4 ** failures, LONGEST_LOGIN_RETRY_MS);
  return Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LONGEST_RETRY_MS);
}

export interface LinkOwner {
  context: Context;
  links: ReadonlyMap<string, KeptLink>;
  /** Gets each view under the ids that the desk uses. */
  onView: ViewListener;
  onStatus(link: KeptLink): void;
}

export class KeptLink {
  readonly command: readonly string[];
  status: LinkStatus;
  readonly #owner: LinkOwner;
  readonly #stop = new AbortController();
  readonly #running: Promise<void>;
  readonly #newcomers = new Newcomers(Date.now());
  #host?: RemoteHost;
  /** Of the daemon that it has accepted. */
  #instance?: string;

  constructor(name: string, command: readonly string[], owner: LinkOwner) {
    this.command = command;
    this.status = { name, state: 'connecting', since: Date.now() };
    this.#owner = owner;
    this.#running = this.#keepUp();
  }

  /** Undefined unless the link is up. */
  get host(): RemoteHost | undefined {
    return this.status.state === 'up' && this.#host?.isOpen ? this.#host : undefined;
  }

  close(): Promise<void> {
    this.#stop.abort();
    this.#host?.close();
    return this.#running;
  }

  async #keepUp(): Promise<void> {
    const { signal } = this.#stop;
    for (let failures = 1; !signal.aborted; failures++) {
      const { fault, reason } = await this.#attempt().catch(
        (error): Failure => ({ fault: 'other', reason: `Its command could not be started: ${errorMessage(error)}` }),
      );
      if (signal.aborted) return;
      if (this.status.state === 'up' && Date.now() - this.status.since >= STEADY_MS) failures = 1;
      this.#report('down', reason);
      await delay(retryAfterMs(failures, fault), undefined, { signal }).catch(() => {});
    }
  }

  async #attempt(): Promise<Failure> {
    const { context, onView } = this.#owner;
    const { name } = this.status;
    const { host, failure } = openLink(this.command, process.env, {
      refuse: (peer) => this.#refuse(peer),
      warn: (problem) => context.log('link', `${name}: ${problem}`),
    });
    this.#host = host;
    if ((await host.ready) && host.isOpen) {
      this.#report('up');
      this.#newcomers.keepOnly(host.sessionIds);
      host.watch((id, view) => {
        if (!view && host.isOpen) this.#newcomers.forget(id);
        onView(remoteId(name, id), view && onLink(name, this.#newcomers.date(view, Date.now())));
      });
    }
    await host.ended;
    this.#instance = undefined;
    return failure;
  }

  #refuse({ instance }: Peer): Failure | undefined {
    if (instance === INSTANCE) return { fault: 'same-machine', reason: 'It leads back to this machine.' };
    const twin = instance && [...this.#owner.links.values()].find((link) => link.#instance === instance);
    if (twin) return { fault: 'same-machine', reason: `It leads to the same machine as the link ${twin.status.name}.` };
    this.#instance = instance;
    return undefined;
  }

  #report(state: 'up' | 'down', reason?: string): void {
    const { name, since, state: before, version } = this.status;
    if (state === before && reason === this.status.reason) return;
    if (state !== before) this.#owner.context.log('link', `${name} is ${state}${reason ? `: ${reason}` : ''}`);
    this.status = {
      name,
      state,
      since: state === before ? since : Date.now(),
      reason,
      version: this.#host?.peer?.version ?? version,
    };
    this.#owner.onStatus(this);
  }
}

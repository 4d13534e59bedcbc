import { EventEmitter, once } from 'node:events';
import { MINUTE } from '../../../src/core/duration.ts';
import { DESKTOP_VARIABLES, type Place, pickVariables } from '../../../src/core/place.ts';
import { daemonEnv } from '../../../src/link/spawn.ts';
import type { FromHelper, Lacks, Problem, ToHelper } from '../../../src/ui/tray/protocol.ts';
import type { Context } from '../../context.ts';
import { type Helper, startHelper } from './helper.ts';
import { startKeeper } from './keeper.ts';

export type HelperState =
  { is: 'off' | 'starting' } | { is: 'running'; lacks: Lacks } | { is: 'unable'; problem: Problem };
type Variables = Record<string, string>;

/** The pause before each restart. There are no more restarts than pauses. */
const RESTART_AFTER_MS = [250, 500, 1000];
/** A helper that ran this long before it crashed is not in a loop. */
const STEADY_AFTER_MS = 10 * MINUTE;

export const TRY_AGAIN = 'Then run `nudge daemon stop` and `nudge daemon start`.';
const NO_DISPLAY: Problem = {
  detail: 'no session has run on a desktop yet',
  fix: 'Start a session in a terminal on your desktop, or set "tray": { "enabled": false }.',
};
const NO_GJS: Problem = {
  detail: 'gjs is not installed',
  fix: 'Install gjs and the libraries that docs/desktops.md lists.',
};

/** Keeps one helper running on the person's desktop, for as long as that is wanted and possible. */
export class Supervisor extends EventEmitter<{ change: []; message: [FromHelper] }> {
  state: HelperState = { is: 'off' };
  readonly #context: Context;
  /** The newest desktop that a session has run on. */
  readonly #newestDesktop: () => Variables;
  /** The desktops on which no helper is tried again, and why. A new login is another desktop. */
  readonly #givenUp = new Map<string, Problem>();
  #helper?: Helper;
  #desktop: Variables = {};
  #restart?: NodeJS.Timeout;
  #dismissKeeper?: () => void;
  #crashes = 0;
  #closed = false;

  constructor(context: Context, newestDesktop: () => Variables) {
    super();
    this.setMaxListeners(0);
    this.#context = context;
    this.#newestDesktop = newestDesktop;
  }

  get pid(): number | undefined {
    return this.#helper?.pid;
  }

  /** The desktop that the helper shows on. */
  get place(): Place {
    return { env: this.#desktop };
  }

  /** With `place`, on the display of that session. */
  can(part: keyof Lacks, place = this.place): boolean {
    const isHere = process.platform === 'darwin' || displayOf(place.env) === displayOf(this.#desktop);
    return isHere && this.state.is === 'running' && !this.state.lacks[part];
  }

  send(message: ToHelper): void {
    if (this.state.is === 'running') this.#helper?.send(message);
  }

  /** Starts or ends the helper, as the settings and the known desktops require. */
  ensure(): void {
    if (this.#closed || !this.#context.config.tray.enabled) {
      this.#givenUp.clear();
      this.#end({ is: 'off' });
      return;
    }
    if (this.#helper || this.#restart) return;
    const desktop = this.#findDesktop();
    const problem = desktop ? this.#givenUp.get(JSON.stringify(desktop)) : NO_DISPLAY;
    if (problem) this.state = { is: 'unable', problem };
    else if (desktop) this.#start(desktop);
  }

  /** Waits, for at most `timeoutMs`, until a helper that is starting runs or has failed. */
  async settled(timeoutMs: number): Promise<void> {
    this.ensure();
    const signal = AbortSignal.timeout(timeoutMs);
    while (this.state.is === 'starting' && !signal.aborted) await once(this, 'change', { signal }).catch(() => {});
  }

  async close(): Promise<void> {
    const helper = this.#helper;
    this.#closed = true;
    this.ensure();
    await helper?.ended;
  }

  #findDesktop(): Variables | undefined {
    const own = pickVariables(process.env, DESKTOP_VARIABLES);
    if (process.platform === 'darwin') return own;
    // A display with a host name is forwarded by SSH.
    return [this.#newestDesktop(), own].find((env) => env.WAYLAND_DISPLAY || /^[:/]/.test(env.DISPLAY ?? ''));
  }

  #start(desktop: Variables): void {
    const { paths, attempt } = this.#context;
    const startedAt = Date.now();
    const own = Object.entries(daemonEnv(paths, process.env)).filter(([name]) => !DESKTOP_VARIABLES.includes(name));
    const helper = startHelper({ ...Object.fromEntries(own), ...desktop }, (message) =>
      attempt('tray', () => this.#hear(message)),
    );
    this.#helper = helper;
    this.#desktop = desktop;
    this.#become({ is: 'starting' });
    attempt('tray', async () => {
      const { missing, cause } = await helper.ended;
      if (this.#helper !== helper) return;
      if (missing) return this.#giveUp(NO_GJS);
      if (Date.now() - startedAt > STEADY_AFTER_MS) this.#crashes = 0;
      this.#recover(cause);
    });
  }

  #recover(cause: string): void {
    const pauseMs = RESTART_AFTER_MS[this.#crashes++];
    if (pauseMs === undefined) {
      this.#giveUp({ detail: `its helper ended ${this.#crashes} times (${cause})`, fix: 'Mend what that names.' });
      return;
    }
    this.#context.log('tray', `restarting its helper: ${cause}`);
    this.#helper = undefined;
    this.#restart = setTimeout(() => {
      this.#restart = undefined;
      this.#context.attempt('tray', () => this.ensure());
    }, pauseMs);
    this.#become({ is: 'starting' });
  }

  #hear(message: FromHelper): void {
    if (message.type === 'unable') this.#giveUp(message);
    else if (message.type === 'ready') {
      this.#dismissKeeper ??= startKeeper(daemonEnv(this.#context.paths, process.env));
      if (this.state.is !== 'running') this.#context.log('tray', 'running');
      this.#become({ is: 'running', lacks: message.lacks });
    } else if (this.state.is === 'running') this.emit('message', message);
  }

  #giveUp({ detail, fix }: Problem): void {
    const problem = { detail, fix: `${fix} ${TRY_AGAIN}` };
    this.#givenUp.set(JSON.stringify(this.#desktop), problem);
    this.#context.log('tray', `notifications take over: ${detail}`);
    this.#end({ is: 'unable', problem });
  }

  #end(state: HelperState): void {
    clearTimeout(this.#restart);
    this.#dismissKeeper?.();
    this.#dismissKeeper = undefined;
    this.#helper?.stop();
    this.#helper = undefined;
    this.#restart = undefined;
    this.#crashes = 0;
    if (state.is !== this.state.is) this.#become(state);
  }

  #become(state: HelperState): void {
    this.state = state;
    this.emit('change');
  }
}

/** `:0` and `:0.0` are one display. */
const displayOf = (env: Variables) => env.WAYLAND_DISPLAY ?? env.DISPLAY?.replace(/\.\d+$/, '');

import type { Answer } from '../../../src/core/answers.ts';
import type { Place } from '../../../src/core/place.ts';
import type { SessionWindow } from '../../../src/desktop/types.ts';
import type { Check } from '../../../src/system/check.ts';
import { errorMessage } from '../../../src/system/files.ts';
import { asObject } from '../../../src/system/json.ts';
import type { FromHost } from '../../../src/ui/tray/protocol.ts';
import type { Desk } from '../../answers/desk.ts';
import type { Context } from '../../context.ts';
import type { Sessions } from '../../host/sessions.ts';
import type { Places } from '../../places.ts';
import type { Panel } from '../panel/backend.ts';
import { checkTray } from './check.ts';
import { Keys } from './keys.ts';
import { Popover } from './popover.ts';
import { parseReport } from './shapes.ts';
import { Supervisor } from './supervisor.ts';
import { flashOf, OPEN_PANEL, QUIT, SHOW_PANEL, trayView } from './view.ts';

const CHECK_WITHIN_MS = 15_000;

export interface TrayParts {
  sessions: Sessions;
  places: Places;
  desk: Desk;
  panel: Panel;
  /** The page's address, with its token. */
  address(): Promise<string>;
  openPanel(place: Place): Promise<void>;
  quit(): Promise<unknown>;
}

/** The icon in the menu bar or tray: tells its host what to show, and acts on what the host relays. */
export class Tray {
  readonly popover: Popover;
  readonly #context: Context;
  readonly #parts: TrayParts;
  readonly #host: Supervisor;
  readonly #keys: Keys;
  #sent = '';
  #soon?: NodeJS.Immediate;

  constructor(context: Context, parts: TrayParts) {
    const { sessions, places, desk, panel, address } = parts;
    const refresh = () => this.refresh();
    this.#context = context;
    this.#parts = parts;
    this.#host = new Supervisor(context, places);
    const send = (prompt: string, answer: Answer) => {
      this.popover.answering(prompt);
      return desk.answer(prompt, answer);
    };
    this.#keys = new Keys(context, send, () => this.#hostPids(), refresh);
    this.popover = new Popover(context, this.#host, desk, address).on('change', refresh);
    this.#host.on('message', (message) => context.attempt('tray', () => this.#hear(message)));
    this.#host.on('change', () => {
      this.#sent = '';
      if (this.#host.state.is !== 'running') this.#keys.follow(undefined);
      refresh();
    });
    sessions.onReviewed(refresh);
    desk.onChange(refresh);
    panel.intercept((action) => this.#overhear(action));
  }

  /** Brings the host in step with the settings and the sessions, once for all the calls of one moment. */
  refresh(): void {
    this.#soon ??= setImmediate(() => {
      this.#soon = undefined;
      this.#context.attempt('tray', () => this.#update());
    });
  }

  flash(window: SessionWindow, place: Place): void {
    if (this.#host.can('flash', place)) this.#host.send({ type: 'flash', ...flashOf(window) });
  }

  async check(): Promise<Check[]> {
    await this.#host.settled(CHECK_WITHIN_MS);
    return checkTray(this.#host.state, { wantsKeys: this.#context.config.tray.keys, brokenBy: this.popover.brokenBy });
  }

  close(): Promise<void> {
    this.popover.putAway();
    return this.#host.close();
  }

  #update(): void {
    this.#host.ensure();
    if (this.#host.state.is !== 'running') return;
    this.popover.closeIfDone();
    const keys = this.#keys.follow(this.#promptForKeys());
    this.#parts.panel.showKeysTaken(keys === 'take' && this.#host.can('keys'));
    const view = trayView(this.#parts.panel.outline(), { popover: this.popover.view, keys });
    const text = JSON.stringify(view);
    if (text !== this.#sent) this.#host.send({ type: 'view', ...view });
    this.#sent = text;
  }

  /** A host that lacks keys is still asked for them, since that is how it finds that it has them again. */
  #promptForKeys() {
    return this.#context.config.tray.keys ? this.popover.onShow : undefined;
  }

  async #hostPids(): Promise<number[]> {
    const { sessions, places } = this.#parts;
    const live = [...sessions.latest.values()].filter(({ origin, endedAt }) => origin && endedAt === undefined);
    const pids = await Promise.all(live.map((session) => this.#context.desktop.hostPids(places.of(session))));
    return [...pids.flat(), this.#host.pid ?? 0];
  }

  #overhear(action: unknown): boolean {
    const report = parseReport(action);
    const { do: verb, prompt } = asObject(action);
    if (report) this.popover.hear(report);
    if (verb === 'answer') this.popover.answering(String(prompt));
    return report !== undefined;
  }

  #hear(message: FromHost): unknown {
    this.refresh();
    switch (message.type) {
      case 'menu':
        return this.#choose(message.id).catch((error: unknown) => this.#complain(error));
      case 'icon-clicked':
        return this.#host.can('popover') ? this.popover.toggle() : this.#hear({ type: 'menu', id: OPEN_PANEL });
      case 'clicked-outside':
        return this.popover.putAway();
      case 'popover-failed':
        return this.popover.fail(message.detail);
      case 'input':
        return this.#keys.learn(message);
      case 'key':
        return this.#keys.press(message.key, message, this.#promptForKeys());
      default:
        return undefined;
    }
  }

  async #choose(id: string): Promise<unknown> {
    const { panel, openPanel, quit } = this.#parts;
    if (id === QUIT) return quit();
    if (id === SHOW_PANEL && this.#host.can('popover')) return this.popover.openForPerson();
    if (id === SHOW_PANEL || id === OPEN_PANEL) return openPanel(this.#host.place);
    // A menu may have ticked the item by itself, so it is sent again even if nothing changes.
    this.#sent = '';
    const toggle = panel.outline().toggles.find((each) => each.id === id);
    return toggle && panel.act({ do: 'toggle', id, on: !toggle.on });
  }

  /** A menu has nowhere to show an error. */
  #complain(error: unknown): Promise<void> {
    const body = errorMessage(error);
    this.#context.log('tray', `the menu's choice failed: ${body}`);
    return this.#context.desktop.notify({ key: 'tray menu', title: 'Nudge', body }, this.#host.place);
  }
}

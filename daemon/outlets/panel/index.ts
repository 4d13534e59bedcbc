import type { Colour, Place } from '../../../src/core/place.ts';
import type { SessionView } from '../../../src/core/view.ts';
import { daemonEnv } from '../../../src/link/spawn.ts';
import { keepUnchanged } from '../../../src/ui/panel-changes.ts';
import type { PanelBackend, PanelState } from '../../../src/ui/panel-protocol.ts';
import type { Desk, DeskContext, Outlet } from '../../desk/outlet.ts';
import { createPanelAccess, type PanelAccess } from './access.ts';
import { carryOut, parseAction } from './actions.ts';
import { panelState } from './state.ts';

/** The state is made from all the sessions, and each of them changes it. So it rests this many times as long as it took. */
const REST_FACTOR = 9;
const MAX_REST_MS = 250;

type Listener = (state: PanelState) => void;

/** The page in a browser or in the tray's popover. It does no work while nobody has it open. */
export class Panel implements Outlet, PanelBackend {
  readonly id = 'panel';
  readonly access: PanelAccess;
  /** Sees each action first, and returns true for one that is its own. */
  intercept?: (action: unknown) => boolean;
  readonly #desk: Desk;
  readonly #context: DeskContext;
  readonly #onToggled: () => void;
  readonly #listeners = new Set<Listener>();
  /** A window is looked for again when its session has new news. */
  readonly #colours = new Map<string, { news: string; colour?: Colour }>();
  #keysTaken = false;
  #published?: PanelState;
  #soon?: NodeJS.Timeout;
  #restsUntil = 0;

  constructor(desk: Desk, context: DeskContext, onToggled: () => void) {
    this.#desk = desk;
    this.#context = context;
    this.#onToggled = onToggled;
    this.access = createPanelAccess(context, this);
  }

  /** In the browser of this place's desktop. */
  open({ env }: Place): Promise<void> {
    return this.access.open({ ...daemonEnv(this.#context.paths, process.env), ...env });
  }

  show(): void {
    if (this.#listeners.size === 0) return;
    const publish = () => {
      const startedAt = performance.now();
      this.#soon = undefined;
      this.#context.attempt('panel', () => this.#publish());
      const now = performance.now();
      this.#restsUntil = now + Math.min(REST_FACTOR * (now - startedAt), MAX_REST_MS);
    };
    this.#soon ??= setTimeout(publish, Math.max(0, this.#restsUntil - performance.now()));
  }

  showKeysTaken(isTaken: boolean): void {
    if (isTaken !== this.#keysTaken) this.show();
    this.#keysTaken = isTaken;
  }

  close(): Promise<void> {
    return this.access.close();
  }

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    this.#desk.attend(this.#listeners.size > 0);
    this.#publish(listener);
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) {
        this.#colours.clear();
        this.#published = undefined;
      }
      this.#desk.attend(this.#listeners.size > 0);
    };
  }

  conversation(session: string, knownVersion?: string) {
    return this.#desk.conversation(session, knownVersion);
  }

  toolCall(session: string, item: string) {
    return this.#desk.toolCall(session, item);
  }

  async act(given: unknown): Promise<void> {
    if (this.intercept?.(given)) return;
    const action = parseAction(given);
    await carryOut(this.#desk, this.#context, action);
    if (action.do === 'toggle' || action.do === 'snooze-all') this.#onToggled();
    this.#publish();
  }

  outcome(id: string) {
    return this.#desk.outcome(id);
  }

  /** Only a `newcomer` is told of a state that has not changed. */
  #publish(newcomer?: Listener): void {
    if (this.#listeners.size === 0) return;
    const board = this.#desk.board();
    for (const id of this.#colours.keys()) if (!board.sessions.has(id)) this.#colours.delete(id);
    const state = {
      ...panelState(board, this.#context, (session) => ({
        colour: this.#colourOf(session),
        qualifier: this.#desk.named(session.id)?.qualifier,
      })),
      keysTaken: this.#keysTaken,
    };
    // Each tab then finds what has changed by identity alone.
    const next = keepUnchanged(this.#published, state);
    const isNew = next !== this.#published;
    this.#published = next;
    for (const listener of this.#listeners) if (isNew || listener === newcomer) listener(next);
  }

  #colourOf({ id, agent, waits, finished, place }: SessionView): Colour | undefined {
    const known = this.#colours.get(id);
    const news = String(waits.at(-1)?.at ?? finished?.at ?? known?.news);
    if (!agent || known?.news === news) return known?.colour;
    const entry = { news, colour: known?.colour };
    this.#colours.set(id, entry);
    const find = async () => {
      entry.colour = (await this.#context.desktop.findWindow(place).catch(() => undefined))?.colour;
      this.show();
    };
    this.#context.attempt('colour', find, id);
    return entry.colour;
  }
}

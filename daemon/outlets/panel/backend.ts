import { findAgent } from '../../../src/agents/index.ts';
import { isPaused } from '../../../src/config/pause.ts';
import { MINUTE } from '../../../src/core/duration.ts';
import type { Colour } from '../../../src/desktop/types.ts';
import { snooze } from '../../../src/reminders/schedule.ts';
import { isTurnRunning, type Session, withTitle } from '../../../src/store/session.ts';
import { updateSession } from '../../../src/store/store.ts';
import type {
  PanelBackend,
  PanelConversation,
  PanelPrompt,
  PanelSession,
  PanelState,
} from '../../../src/ui/panel-protocol.ts';
import type { Desk } from '../../answers/desk.ts';
import { parseAction } from '../../answers/shapes.ts';
import type { Context } from '../../context.ts';
import { endSession, whyNotEnd } from '../../host/end-session.ts';
import type { Sessions } from '../../host/sessions.ts';
import { conversationOf, Transcripts } from '../../host/transcripts.ts';
import type { Places } from '../../places.ts';
import { renamed } from './rename.ts';
import { replyWay, sendReply } from './session-reply.ts';
import { isInTurn, type SessionFacts, viewOf } from './session-view.ts';
import { listToggles, setToggle } from './toggles.ts';

/** What no file of ours announces, such as an interruption, shows this soon. */
const REFRESH_MS = 1000;
/** The state is made from all the sessions, and each of them changes it. So it rests this many times as long as it took. */
const REST_FACTOR = 9;

type Listener = (state: PanelState) => void;

/** The panel's state and actions. It does no work while nobody watches. */
export class Panel implements PanelBackend {
  readonly #context: Context;
  readonly #sessions: Sessions;
  readonly #places: Places;
  readonly #desk: Desk;
  readonly #onToggled: () => void;
  readonly #listeners = new Map<Listener, { popover: boolean }>();
  /** A window is looked for again when its session has new news. */
  readonly #colours = new Map<string, { news: string; colour?: Colour }>();
  readonly #transcripts = new Transcripts();
  #intercept?: (action: unknown) => boolean;
  #keysTaken = false;
  #published = '';
  #refresh?: NodeJS.Timeout;
  #soon?: NodeJS.Timeout;
  #restsUntil = 0;

  constructor(context: Context, sessions: Sessions, places: Places, desk: Desk, onToggled: () => void) {
    this.#context = context;
    this.#sessions = sessions;
    this.#places = places;
    this.#desk = desk;
    this.#onToggled = onToggled;
    desk.onChange(() => this.#publishSoon());
    sessions.onReviewed((id, { session, changed }) => {
      if (!session) this.#colours.delete(id);
      if (!session) this.#transcripts.forget(id);
      if (changed) this.#publishSoon();
    });
  }

  /** In a browser. The popover does not count: a person who is logged in from afar cannot see it. */
  get isOpen(): boolean {
    return [...this.#listeners.values()].some(({ popover }) => !popover);
  }

  /** The state, less what takes a probe to find: colours, and what the clients say they are doing. */
  outline(): PanelState {
    return this.#stateWith((session) => viewOf(session, { now: Date.now() }));
  }

  showKeysTaken(taken: boolean): void {
    if (taken !== this.#keysTaken) this.#publishSoon();
    this.#keysTaken = taken;
  }

  /** `handle` sees each action first, and returns true for one that is its own. */
  intercept(handle: (action: unknown) => boolean): void {
    this.#intercept = handle;
  }

  subscribe(listener: Listener, options = { popover: false }): () => void {
    this.#colours.clear();
    this.#listeners.set(listener, options);
    this.#published = '';
    this.#publish();
    this.#refresh ??= setInterval(() => this.#publishSoon(), REFRESH_MS);
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size > 0) return;
      clearInterval(this.#refresh);
      this.#refresh = undefined;
    };
  }

  conversation(id: string, knownVersion?: string): PanelConversation | undefined {
    return conversationOf(this.#known(id), knownVersion);
  }

  async act(given: unknown): Promise<void> {
    const { paths, config, desktop } = this.#context;
    if (this.#intercept?.(given)) return;
    const action = parseAction(given);
    if (action.do === 'answer') return this.#desk.answer(action.prompt, action.answer);
    if (action.do === 'toggle') {
      setToggle(this.#context, action.id, action.on);
      this.#onToggled();
      return this.#publish();
    }
    // The terminal may have moved on since the last look.
    if (action.do === 'reply' || action.do === 'end')
      this.#sessions.review(this.#known(action.session).id, { thorough: true });
    const session = this.#known(action.session);
    if (action.do === 'reply') {
      if (!action.text.trim()) throw new Error('The reply is empty.');
      return sendReply(this.#context, this.#desk, session, action.text, isInTurn(session, this.#workOf(session)));
    }
    if (action.do === 'end') return endSession(this.#context, session, this.#sessions.latest.values());
    if (action.do === 'rename') return void updateSession(paths, session.id, (stored) => renamed(stored, action.name));
    if (action.do === 'jump') return desktop.jump(this.#places.of(session));
    if (action.do === 'discard-unsent') return this.#desk.keepUnsent(session.id, undefined);
    const until = action.minutes && Date.now() + action.minutes * MINUTE;
    updateSession(paths, session.id, (stored) => snooze(stored, until, config.schedule));
  }

  #known(id: string): Session {
    const session = this.#sessions.latest.get(id);
    if (!session || session.endedAt !== undefined) throw new Error('That session has ended.');
    return session;
  }

  #workOf(session: Session): SessionFacts {
    const { id, origin } = session;
    return {
      activity: origin && findAgent(origin.agent)?.readActivity(id, origin),
      progress: isTurnRunning(session) ? this.#transcripts.progressOf(session) : undefined,
    };
  }

  #publishSoon(): void {
    if (this.#listeners.size === 0) return;
    const publish = () => {
      const startedAt = performance.now();
      this.#soon = undefined;
      this.#context.attempt('panel', () => this.#publish());
      const now = performance.now();
      this.#restsUntil = now + Math.min(REST_FACTOR * (now - startedAt), REFRESH_MS / 4);
    };
    this.#soon ??= setTimeout(publish, Math.max(0, this.#restsUntil - performance.now()));
  }

  #stateWith(describe: (session: Session, prompts: PanelPrompt[]) => PanelSession): PanelState {
    const prompts = this.#desk.queue().map(({ prompt }) => prompt);
    const live = [...this.#sessions.latest.values()].filter(
      ({ endedAt, origin, waits }) => endedAt === undefined && (origin || waits.some((wait) => !wait.retired)),
    );
    return {
      prompts,
      sessions: live.map((session) => describe(session, prompts)),
      toggles: listToggles(this.#context),
      paused: isPaused(this.#context.paths),
      keysTaken: this.#keysTaken,
    };
  }

  #learnTitles(): void {
    for (const session of this.#sessions.latest.values()) {
      const title = this.#transcripts.firstTitleOf(session);
      if (title) updateSession(this.#context.paths, session.id, (stored) => withTitle(stored, title));
    }
  }

  #publish(): void {
    this.#context.attempt('panel', () => this.#learnTitles());
    const state = this.#stateWith((session, prompts) => {
      const work = this.#workOf(session);
      return {
        ...viewOf(session, { ...work, colour: this.#colourOf(session), now: Date.now() }),
        reply: replyWay(this.#context, session, prompts, isInTurn(session, work)),
        whyNotEnd: whyNotEnd(session, this.#sessions.latest.values()),
      };
    });
    const text = JSON.stringify(state);
    if (text === this.#published) return;
    this.#published = text;
    for (const listener of this.#listeners.keys()) listener(state);
  }

  #colourOf(session: Session): Colour | undefined {
    const { id, origin, waits, finished } = session;
    const known = this.#colours.get(id);
    const news = String(waits.at(-1)?.at ?? finished?.at ?? known?.news);
    if (!origin || known?.news === news) return known?.colour;
    const entry = { news, colour: known?.colour };
    this.#colours.set(id, entry);
    const find = async () => {
      entry.colour = (await this.#context.desktop.findWindow(this.#places.of(session)).catch(() => undefined))?.colour;
      this.#publishSoon();
    };
    this.#context.attempt('colour', find, id);
    return entry.colour;
  }
}

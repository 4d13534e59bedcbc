// What a desk and its outlets know of each other. An outlet is one way to reach the person.
import type { ConversationView, ToolCall } from '../../src/core/conversation.ts';
import type { KeptWords, SendingOutcome } from '../../src/core/kept.ts';
import { captionOf } from '../../src/core/naming/identity.ts';
import type { Place } from '../../src/core/place.ts';
import type { LinkStatus } from '../../src/core/remote.ts';
import type { News, Prompt, SessionView, WaitView } from '../../src/core/view.ts';
import type { Desktop, SessionWindow } from '../../src/desktop/types.ts';
import type { HostCommand } from '../../src/link/host.ts';
import type { Delivery } from '../../src/link/protocol.ts';
import type { Check } from '../../src/system/check.ts';
import type { Context } from '../context.ts';

export interface DeskContext extends Context {
  desktop: Desktop;
  /** Whether any agent here has our hooks. */
  isSetUp(): boolean;
}

export type Surface = 'banner' | 'popover' | 'notification';

/** A session's one piece of news that is on screen. */
export interface Alert {
  session: SessionView;
  news: News;
  prompt?: Prompt;
  surfaces: Surface[];
  /** Set once a reminder has put it up. */
  title?: string;
  /** Grows each time that it has to catch the eye again. */
  showing: number;
}

/** News that a person who has left is to hear of without waiting for a reminder. */
export interface AwayNews {
  session: SessionView;
  news: News;
}

/** What reaches a person who has left. */
export interface Phone {
  /** Whether they could answer this news from there. */
  answers(session: SessionView, about: string): boolean;
}

/** All that should show now. */
export interface Board {
  sessions: ReadonlyMap<string, SessionView>;
  /** Head first. */
  prompts: Prompt[];
  alerts: Alert[];
  away: AwayNews[];
  /** Oldest first. */
  kept: KeptWords[];
  links: LinkStatus[];
  /** The variables of the newest desktop that a session has run on. */
  desktop: Record<string, string>;
}

/** One session's share of an announcement. It has been counted, so `wait` has its number. */
export interface Reminder {
  /** Its `name` is the spoken one, which no other session has. */
  session: SessionView;
  wait: WaitView;
  /** The time that it announces. */
  afterMs: number;
  isWelcome?: boolean;
  /** The person is away from the desk. */
  isAway: boolean;
  window?: SessionWindow;
}

export type Announcement = [Reminder, ...Reminder[]];

export interface Outlet {
  /** Names it in the log. */
  id: string;
  /** For what stays up. It is called after each change, and works out the difference for itself. */
  show?(board: Board): void;
  /** For what happens once, such as speech, a shake or a push. Resolves with what `nudge doctor` reports. */
  announce?(announcement: Announcement, cutOff: AbortSignal): Promise<Partial<Delivery>>;
  /** The next announcement waits until this outlet is through with the last. */
  isExclusive?: boolean;
  /** Whether a popover could open now for a session at this place, and would be seen. */
  offersPopover?(place: Place): Promise<boolean>;
  phone?(): Phone | undefined;
  check?(): Promise<Check[]>;
  close?(): Promise<void>;
}

export interface Desk {
  /** As of this moment, though `show` may not have been called with it yet. */
  board(): Board;
  /** The session as an announcement has it, with its spoken name. */
  named(session: string): SessionView | undefined;
  /**
   * Every answer goes through here. Rejects with a sentence for the person, and keeps the words that were not delivered.
   * A reply that its client has only queued resolves too, and `outcome` tells the two apart.
   */
  act(session: string, command: HostCommand): Promise<void>;
  /** What became of the answer or reply with this id, under any daemon. It waits while that is under way. */
  outcome(id: string): Promise<SendingOutcome>;
  /** Keeps words that were typed and never sent. */
  keep(session: string, text: string, reason: string): void;
  discard(id: string): void;
  conversation(session: string, knownVersion?: string): Promise<ConversationView | undefined>;
  toolCall(session: string, item: string): Promise<ToolCall>;
  attend(isOnShow: boolean): void;
  /** The surface cannot show the session's alert, so the desk moves it to another. */
  decline(session: string, surface: Surface): void;
}

/** A title can be a whole first message, which would crowd the question out of a notification. */
const MAX_TITLE_LENGTH = 160;

export const alertTitleOf = (session: SessionView) => captionOf(session, MAX_TITLE_LENGTH) || 'nudge';

export const alertsOn = ({ alerts }: Board, surface: Surface) =>
  new Map(alerts.filter(({ surfaces }) => surfaces.includes(surface)).map((alert) => [alert.session.id, alert]));

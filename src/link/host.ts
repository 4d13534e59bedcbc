// What a desk, where the person is, may ask of a host, where the agents run. All that passes is plain JSON.
import type { Answer } from '../core/answers.ts';
import type { ConversationView, ToolCall } from '../core/conversation.ts';
import type { DeskEvent } from '../core/events.ts';
import type { SendingOutcome } from '../core/kept.ts';
import type { LogEntry } from '../core/log-entry.ts';
import type { SessionView } from '../core/view.ts';
import type { Viewer } from '../core/viewer.ts';

/** An answer or a reply. `id` is a UUID, which the desk makes if its caller has not. */
export type Sending = { id?: string } & (
  | { do: 'answer'; prompt: string; answer: Answer }
  | { do: 'reply'; text: string }
);

/** Where a desk's person is, for a host that has to choose among its desks. */
export interface Bid {
  isAtDesk: boolean;
  idleMs?: number;
  hasPush: boolean;
}

export type HostCommand =
  | Sending
  /** With an `id`, a host over a link can `trace` it. */
  | { do: 'record'; event: DeskEvent; id?: string }
  /** Renews the lease of a hook that blocks its session. 0 lets the hook go. One for a phone may go on for longer. */
  | { do: 'keep-holding'; about: string; forMs: number; isForPhone?: boolean }
  /** Without `label`, the banner comes down. */
  | { do: 'banner'; label?: string }
  /** For the session's whole host. */
  | { do: 'bid'; bid: Bid }
  /** Selects the session's tmux pane, and has `client`, a viewer's, show it. */
  | { do: 'select-pane'; client?: string }
  | { do: 'end' };

/** `reason` is a sentence for the person. `fate` is for a sending that may have arrived, or still will. */
export type Receipt = { ok: true } | { ok: false; reason: string; fate?: 'unconfirmed' | 'queued' };

export const LINK_DOWN = 'The link to its machine is down, so nothing was sent.';

/** Without a view, the session is over. */
export type ViewListener = (id: string, view?: SessionView) => void;

/** How many entries a story has at most. */
export const MAX_STORY_LENGTH = 200;

export interface Host {
  /** Tells of every session first, and then of each change, until the function that it returns is called. */
  watch(listener: ViewListener): () => void;
  /** Never rejects. An answer resolves once its hook has confirmed it, and a reply once the session has taken it. */
  send(session: string, command: HostCommand): Promise<Receipt>;
  /** Never rejects. What the host's files show by now of a sending whose receipt was lost, or left it unconfirmed. */
  trace(session: string, id: string): Promise<SendingOutcome>;
  /** Undefined while it is still at `knownVersion`. */
  conversation(session: string, knownVersion?: string): Promise<ConversationView | undefined>;
  /** The call that is this item of the conversation. Rejects with a sentence for the person. */
  toolCall(session: string, item: string): Promise<ToolCall>;
  /** The latest that its machine's log says of it, oldest first. Rejects with a sentence for the person. */
  story(session: string): Promise<LogEntry[]>;
  /** The terminals through which the session can be seen now. None for a tmux server that nobody is attached to. */
  viewers(session: string): Promise<Viewer[]>;
  /** Whether the panel's page is open anywhere. A host reads more of its sessions meanwhile. */
  attend(isOnShow: boolean): void;
}

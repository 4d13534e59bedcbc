// What the panel's page and the daemon say to each other. The page imports only types from here.
import type { Answer, Request } from '../core/answers.ts';
import type { Conversation } from '../core/conversation.ts';
import type { Colour } from '../desktop/types.ts';

/** How a typed reply reaches a session. With `none`, the page offers Jump in place of the reply box. */
export type ReplyRoute = { via: 'input' | 'hook'; description: string } | { via: 'none' };

export interface PanelPrompt {
  /** Never used twice. An answer names it. */
  id: string;
  session: string;
  /** "Claude" or "Codex". Empty for a script. */
  agent: string;
  /** Times are Unix milliseconds. */
  since: number;
  expiresAt?: number;
  request: Request;
  /** For a message only. */
  route?: ReplyRoute;
}

export interface PanelSession {
  id: string;
  name: string;
  agent: string;
  project?: string;
  colour?: Colour;
  state: 'waiting' | 'working' | 'idle' | 'finished' | 'failed';
  /** While it works: the tool that it is using, or that the model has the turn. Neither, for background work. */
  tool?: string;
  thinking?: boolean;
  /** Whether a reply can go to it now, and a sentence on how, or why not. */
  reply?: { open: boolean; note: string };
  /** Why it cannot be ended from here. */
  whyNotEnd?: string;
  /** What it waits for, as it is spoken. */
  waitingFor?: string;
  since?: number;
  snoozedUntil?: number;
  /** A reply that could not be delivered. It stays until it is discarded or another is delivered. */
  unsent?: { text: string; reason: string; queuedAt?: number };
}

export interface PanelConversation extends Conversation {
  /** Changes when the transcript does. */
  version: string;
  /** Why there is nothing to show. */
  missing?: string;
}

export interface Toggle {
  id: string;
  label: string;
  on: boolean;
}

export interface PanelState {
  /** The queue, head first. */
  prompts: PanelPrompt[];
  sessions: PanelSession[];
  toggles: Toggle[];
  paused: boolean;
  /** Enter and Esc, in any application, would answer the popover's prompt now. */
  keysTaken?: boolean;
}

/** From the page in the tray's popover, whenever any of this changes. */
export interface PopoverReport {
  do: 'report';
  /** The `popover` parameter of its address. A page that has since been closed is not believed. */
  opening: number;
  /** Of its content, in CSS pixels. */
  height: number;
  /** The prompt on show, and whether all of its request is in view. */
  prompt?: string;
  whole: boolean;
  /** The prompt that ended on show, while its notice is up. */
  ended?: string;
  /** An answer from this page is on its way, or its error is on show. Either can outlast the prompt. */
  answer?: 'sending' | 'failed';
  /** The page has the keyboard, or the person has begun to answer. */
  inUse: boolean;
  /** All that is typed or chosen anywhere in the page and not yet sent. */
  drafts: { session: string; text: string }[];
}

export type PanelAction =
  | { do: 'answer'; prompt: string; answer: Answer }
  | { do: 'jump'; session: string }
  /** 0 ends the snooze. */
  | { do: 'snooze'; session: string; minutes: number }
  | { do: 'reply'; session: string; text: string }
  /** An empty name restores the session's own. */
  | { do: 'rename'; session: string; name: string }
  | { do: 'end'; session: string }
  | { do: 'discard-unsent'; session: string }
  | { do: 'toggle'; id: string; on: boolean };

/** What the server needs of the daemon. */
export interface PanelBackend {
  /** Calls `listener` at once and after each change, until the function that it returns is called. */
  subscribe(listener: (state: PanelState) => void, options?: { popover: boolean }): () => void;
  /** Undefined while it is still at `knownVersion`. Throws for a session that is not on record. */
  conversation(session: string, knownVersion?: string): PanelConversation | undefined;
  /** Checks `action` itself. Rejects with a sentence for the person. A reply resolves once it is confirmed. */
  act(action: unknown): Promise<void>;
}

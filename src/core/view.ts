// All that a host tells a desk about a session. It is plain JSON.
import type { Request } from './answers.ts';
import type { Description } from './describe.ts';
import type { Place } from './place.ts';

/** How a typed reply reaches a session. With `none`, a surface offers Jump in place of the reply box. */
export type ReplyRoute = { via: 'input' | 'hook'; description: string } | { via: 'none' };

/** A request that can be answered from outside the terminal now. */
export interface Prompt {
  /** Never used twice. An answer names it. */
  id: string;
  session: string;
  /** The id of its wait or finished turn. */
  about: string;
  /** Such as "Claude". Empty for a script. */
  agent: string;
  since: number;
  expiresAt?: number;
  request: Request;
  /** For a message only. */
  route?: ReplyRoute;
}

export interface SessionView extends Description {
  prompts: Prompt[];
  /** The ids of the news for which a hook blocks the session. Each is let go unless a desk keeps renewing its lease. */
  leases: string[];
  /** Whether a reply can go to it now, and a sentence on how, or why not. */
  reply: { open: boolean; note: string };
  /** Why it cannot be ended from here. */
  whyNotEnd?: string;
  /** When the person typed the current turn's message in the session's own window. */
  typedAt?: number;
  /** When a hook last told where it runs. */
  placedAt: number;
  place: Place;
}

/** Dialogs hold work up and expire, so they come first. Then questions in prose, then finished turns, each oldest first. */
export function queueOf(sessions: Iterable<SessionView>): Prompt[] {
  const rank = ({ request }: Prompt) => (request.kind === 'message' ? 1 + Number(request.finished) : 0);
  return [...sessions].flatMap(({ prompts }) => prompts).sort((a, b) => rank(a) - rank(b) || a.since - b.since);
}

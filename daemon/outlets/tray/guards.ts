// When Enter and Esc, pressed in another application, may answer a prompt.
import type { Answer, Request } from '../../../src/core/answers.ts';
import { needsItsOwnKeys } from './own-keys.ts';

const SEEN_FOR_MS = 600;
const NOT_TYPED_FOR_MS = 1000;

/** An open prompt, as the popover's page reports that it shows it. */
export interface OnShow {
  id: string;
  kind: Request['kind'];
  /** When the page first showed it as it does now. */
  since: number;
  whole: boolean;
  /** The person has clicked into the page, which then has the keys. */
  inUse: boolean;
}

export interface KeyFacts {
  prompt?: OnShow;
  front?: string;
  frontPid?: number;
  typedAt?: number;
  /** The processes that host a known session, and the tray's own. */
  terminalPids?: readonly number[];
}

/** With `until`, nothing but time stands in the way. */
export type KeyRefusal = { reason: string; until?: number };

export const takesKeys = (prompt: OnShow | undefined): prompt is OnShow =>
  prompt?.kind === 'permission' && prompt.whole && !prompt.inUse;

/** Undefined when every guard holds. */
export function refuseKeys(
  { prompt, front, frontPid, typedAt, terminalPids }: KeyFacts,
  now: number,
): KeyRefusal | undefined {
  if (!takesKeys(prompt)) return { reason: 'no permission prompt is wholly in view' };
  if (!front || !frontPid || typedAt === undefined || !terminalPids)
    return { reason: 'what the person is doing cannot be read' };
  if (needsItsOwnKeys(front) || terminalPids.includes(frontPid))
    return { reason: 'a terminal, an editor or an agent is in front' };
  const [seenAt, quietAt] = [prompt.since + SEEN_FOR_MS, typedAt + NOT_TYPED_FOR_MS];
  const until = Math.max(seenAt, quietAt);
  if (now >= until) return undefined;
  return { reason: now < quietAt ? 'the person is typing' : 'the prompt has only just appeared', until };
}

export const ANSWER_OF_KEY: Record<'enter' | 'escape', Answer> = {
  enter: { type: 'allow', scope: 'once' },
  escape: { type: 'deny' },
};

// The matcher's verdict on an event's message.
import { matchMessage } from '../matcher/index.ts';
import type { MatchOptions } from '../matcher/types.ts';
import type { HookEvent, HookFindings } from '../src/core/events.ts';
import { fingerprint } from '../src/core/fingerprint.ts';
import type { Session } from '../src/core/session.ts';

/** A longer message is quicker to judge than to fingerprint, since the matcher reads only its end. */
const MAX_REMEMBERED_LENGTH = 10_000;

/** Several tool calls can follow one message. If it asks nothing, only the first of them runs the matcher. */
export function judge(
  message: string,
  type: HookEvent['type'],
  { history }: Session,
  options: MatchOptions,
): HookFindings {
  if (type !== 'tool-ended' || message.length > MAX_REMEMBERED_LENGTH)
    return { verdict: matchMessage(message, options) };
  const plainMessage = fingerprint(JSON.stringify(options) + message);
  if (plainMessage === history.plainMessage)
    return { verdict: { waiting: false, tail: '', rule: 'judged-before', sentences: [] }, plainMessage };
  const verdict = matchMessage(message, options);
  return { verdict, plainMessage: verdict.waiting ? undefined : plainMessage };
}

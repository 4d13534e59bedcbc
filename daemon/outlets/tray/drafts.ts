// What the person has typed in the popover. Its web view goes when it closes, and the words must not go with it.
import type { Unsent } from '../../../src/core/session.ts';
import type { PopoverReport } from '../../../src/ui/panel-protocol.ts';

/** What each session's record should keep as not sent. Words that it kept before stay, unless the agent has them queued. */
export function wordsToKeep(
  drafts: PopoverReport['drafts'],
  keptFor: (session: string) => Unsent | undefined,
): Map<string, string> {
  const words = new Map<string, string>();
  for (const { session, text } of drafts) {
    const kept = keptFor(session);
    const earlier = words.get(session) ?? (kept && !kept.queuedAt ? kept.text.trim() : '');
    // Words that were used again, and then added to, are kept once.
    words.set(session, text.startsWith(earlier) ? text : `${earlier}\n${text}`);
  }
  return words;
}

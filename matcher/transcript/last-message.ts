import { MAX_MESSAGE_CHARS } from '../limits.ts';
import type { TranscriptEntry } from './types.ts';

/** What ends the search for a message, other than finding one. */
export type Boundary = 'prompt' | 'wake-up' | 'interruption';

export type LastMessage = { text: string } | { missing: Boundary | 'too-long' | 'no-message' | 'not-a-transcript' };

/** The last assistant message among entries that come last to first, unless one of `boundaries` follows it. */
export function findLastMessage(entries: Iterable<TranscriptEntry>, boundaries: readonly Boundary[]): LastMessage {
  const blocks: string[] = [];
  let messageId: string | undefined;
  let length = 0;
  let isTranscript = false;
  for (const entry of entries) {
    isTranscript = true;
    if (entry.kind === 'other') continue;
    if (blocks.length > 0 && (entry.kind !== 'text' || entry.messageId !== messageId)) break;
    if (entry.kind === 'too-long') return { missing: 'too-long' };
    if (entry.kind !== 'text') {
      if (boundaries.includes(entry.kind)) return { missing: entry.kind };
      continue;
    }
    if (entry.aborted && boundaries.includes('interruption')) return { missing: 'interruption' };
    length += entry.text.length;
    if (length > MAX_MESSAGE_CHARS) return { missing: 'too-long' };
    blocks.push(entry.text);
    messageId = entry.messageId;
    if (entry.startsMessage || messageId === undefined) break;
  }
  if (blocks.length > 0) return { text: blocks.reverse().join('\n\n') };
  return { missing: isTranscript ? 'no-message' : 'not-a-transcript' };
}

import { HEAD_LENGTH } from '../limits.ts';
import { matchMessage, notWaiting } from '../message.ts';
import type { MatchOptions, Verdict } from '../types.ts';
import { readEntries } from './entries.ts';
import { anyFormat } from './formats.ts';
import { findLastMessage } from './last-message.ts';
import type { Line, TranscriptEntry } from './types.ts';

/**
 * Judges the main thread's last assistant message in a transcript, or in the end of one. No string makes it throw:
 * what can't be judged is not waiting, with the rule `not-a-transcript` or `too-long`.
 */
export function matchTranscript(text: string, options: MatchOptions = {}): Verdict {
  return matchLines(linesFromEnd(text), options);
}

/** `matchTranscript` for lines that come last to first. It takes only as many as it needs. */
export function matchLines(lines: Iterable<Line>, options: MatchOptions): Verdict {
  return matchEntries(readEntries(lines, anyFormat()), options);
}

/** The verdict on entries that come last to first. */
export function matchEntries(entries: Iterable<TranscriptEntry>, options: MatchOptions): Verdict {
  const found = findLastMessage(
    withoutSummaries(entries),
    options.rules === 'classic' ? [] : ['prompt', 'interruption'],
  );
  if ('text' in found) return matchMessage(found.text, options);
  if (found.missing === 'prompt') return notWaiting('answered');
  return notWaiting(found.missing === 'interruption' ? 'interrupted' : found.missing);
}

function* withoutSummaries(entries: Iterable<TranscriptEntry>): Generator<TranscriptEntry> {
  let summary: string | undefined;
  for (const entry of entries) {
    if (entry.kind === 'other') summary = entry.summary ?? summary;
    else if (entry.kind === 'text' && summary?.endsWith(entry.text)) continue;
    else summary = undefined;
    yield entry;
  }
}

function* linesFromEnd(text: string): Generator<Line> {
  for (let end = text.length; end > 0; ) {
    const start = text.lastIndexOf('\n', end - 1) + 1;
    const line = text.slice(start, end);
    if (line.length > 1)
      yield { head: line.slice(0, HEAD_LENGTH), length: line.length, text: (from) => line.slice(from) };
    end = start - 1;
  }
}

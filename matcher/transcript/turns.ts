import { MAX_FOREIGN_LINES, MAX_MESSAGE_CHARS } from '../limits.ts';
import { notWaiting } from '../message.ts';
import type { MatchOptions, Verdict } from '../types.ts';
import { anyFormat } from './formats.ts';
import { matchEntries } from './match.ts';
import type { Line, TranscriptEntry } from './types.ts';

export interface JudgedTurn {
  verdict: Verdict;
  /** When its last message was written, where the transcript says. */
  atMs?: number;
}

/**
 * The verdict on each turn as it stood when the turn ended, from lines that come first to last. A prompt that nothing
 * follows is no turn yet. Input that is no transcript gives one verdict, which says so.
 */
export async function* matchTurns(lines: AsyncIterable<Line>, options: MatchOptions): AsyncGenerator<JudgedTurn> {
  const read = anyFormat();
  let isTranscript = false;
  let foreignLines = 0;
  let isOpen = false;
  let kept: TranscriptEntry[] = [];
  const close = (): JudgedTurn => {
    const entries = kept.reverse();
    kept = [];
    isOpen = false;
    const atMs = entries.find((entry) => entry.kind === 'text')?.atMs;
    return { verdict: entries.length > 0 ? matchEntries(entries, options) : notWaiting('no-message'), atMs };
  };
  const hasSpoken = () => kept.some(({ kind }) => kind === 'text' || kind === 'too-long');

  for await (const line of lines) {
    const entry = read(line);
    if (!entry) {
      if (!isTranscript && ++foreignLines >= MAX_FOREIGN_LINES) break;
      continue;
    }
    if (entry.kind === 'other' && entry.isUnsure) continue;
    isTranscript = true;
    if ((entry.kind === 'prompt' || entry.kind === 'wake-up') && !entry.midTurn) {
      if (hasSpoken()) yield close();
      kept = [];
      isOpen = true;
      continue;
    }
    kept = withEntry(kept, entry);
    const ends = entry.kind === 'interruption' || ('endsTurn' in entry && entry.endsTurn);
    if (!ends) continue;
    if (isOpen || hasSpoken()) yield close();
    kept = [];
  }
  if (hasSpoken()) yield close();
  if (!isTranscript) yield { verdict: notWaiting('not-a-transcript') };
}

/** Keeps only what can still decide, so that memory doesn't grow with a turn's length. */
function withEntry(kept: TranscriptEntry[], entry: TranscriptEntry): TranscriptEntry[] {
  const last = kept.at(-1);
  if (entry.kind === 'other')
    return last?.kind === 'text' && entry.summary?.endsWith(last.text) ? kept.slice(0, -1) : kept;
  if (entry.kind === 'too-long') return [entry];
  if (entry.kind !== 'text') return [...kept.filter(({ kind }) => kind !== entry.kind), entry];
  if (last?.kind === 'text' && !entry.startsMessage && entry.messageId && entry.messageId === last.messageId) {
    return last.text.length > MAX_MESSAGE_CHARS ? kept : [{ ...entry, text: `${last.text}\n\n${entry.text}` }];
  }
  // The previous text is kept too, because this one may turn out to be a compaction summary and be dropped.
  const whole = { ...entry, startsMessage: true };
  return last?.kind === 'text' ? [last, whole] : [whole];
}

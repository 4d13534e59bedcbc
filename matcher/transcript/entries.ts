import { MAX_FOREIGN_LINES } from '../limits.ts';
import type { Line, LineReader, TranscriptEntry } from './types.ts';

/** The entries of lines that come last to first, in that order. None at all means that this is no transcript. */
export function* readEntries(lines: Iterable<Line>, read: LineReader): Generator<TranscriptEntry> {
  let isTranscript = false;
  let foreignLines = 0;
  for (const line of lines) {
    const entry = read(line);
    if (entry?.kind === 'other' && entry.isUnsure) continue;
    if (entry) {
      isTranscript = true;
      yield entry;
    } else if (!isTranscript && ++foreignLines >= MAX_FOREIGN_LINES) return;
  }
}

import { readClaudeLine } from '../../../matcher/transcript/claude.ts';
import { readEntries } from '../../../matcher/transcript/entries.ts';
import { parseRecord } from '../../../matcher/transcript/json.ts';
import { findLastMessage } from '../../../matcher/transcript/last-message.ts';
import type { TranscriptEntry } from '../../../matcher/transcript/types.ts';
import type { Title } from '../../core/session.ts';
import { ifReadable, type OpenFile, readRange } from '../transcripts/file.ts';
import { linesFromEnd } from '../transcripts/lines-from-end.ts';

/** How far back a search goes. It usually ends in the first 64 KiB; the rest is room for large tool results. */
const MAX_SCAN_BYTES = 16 * 1024 * 1024;
/** Read at each end of the file for a title. The client writes one near the top, and appends it again often. */
const TITLE_WINDOW_BYTES = 256 * 1024;
const MOST_UNANSWERED_TURNS = 20;
const HOOKS_START_MS = 5000;
const MAX_TITLE_LINE_BYTES = 8 * 1024;

/** The main thread's last assistant text since the last prompt or wake-up, unless interrupted. Never throws. */
export function currentTurnText(path: string): string | undefined {
  return ifReadable(path, (file) => {
    const found = findLastMessage(entriesOf(file), ['prompt', 'wake-up', 'interruption']);
    return 'text' in found ? found.text : undefined;
  });
}

/** The messages that turns have ended on since the person last spoke, newest first. Never throws. */
export function unansweredTexts(path: string): string[] {
  const turns: TranscriptEntry[][] = [[]];
  ifReadable(path, (file) => {
    for (const entry of entriesOf(file)) {
      if (entry.kind === 'prompt' || entry.kind === 'interruption' || turns.length > MOST_UNANSWERED_TURNS) return;
      if (entry.kind === 'wake-up' && !entry.byHook && !entry.midTurn) turns.push([]);
      else if (entry.kind !== 'other') turns.at(-1)?.push(entry);
    }
  });
  return turns
    .map((entries) => findLastMessage(entries, ['wake-up', 'interruption']))
    .flatMap((found) => ('text' in found ? found.text : []));
}

type TimedEntry = TranscriptEntry & { atMs: number };

/** The main thread's messages and the starts of its turns from that time on, last first. Never throws. */
export function entriesSince(path: string, sinceMs: number): TimedEntry[] {
  const entries: TimedEntry[] = [];
  ifReadable(path, (file) => {
    for (const entry of entriesOf(file)) {
      if (!('atMs' in entry) || entry.atMs === undefined || ('midTurn' in entry && entry.midTurn)) continue;
      // A turn's Stop hooks run side by side, so another's verdict can be older than the start of ours.
      const isOfSameStop = entry.kind === 'wake-up' && entry.byHook && entry.atMs > sinceMs - HOOKS_START_MS;
      if (entry.atMs < sinceMs && !isOfSameStop) return;
      entries.push({ ...entry, atMs: entry.atMs });
      // The clock has been set back since, so the times from here on say nothing.
      if (entry.atMs > Date.now()) return;
    }
  });
  return entries;
}

/** Whether the person interrupted the main thread at or after that time. Never throws. */
export function interruptedSince(path: string, sinceMs: number): boolean {
  return entriesSince(path, sinceMs).some(({ kind }) => kind === 'interruption');
}

/** The person's latest title, else the AI's, which the client goes on appending after a rename. Never throws. */
export function readTitle(path: string): Title | undefined {
  return ifReadable(path, (file) => {
    let own: string | undefined;
    let generated: string | undefined;
    for (const bytes of titleWindows(file)) {
      own ??= findLast(bytes, 'custom-title', 'customTitle');
      if (own) return { text: own, byUser: true };
      generated ??= findLast(bytes, 'ai-title', 'aiTitle');
    }
    return generated ? { text: generated, byUser: false } : undefined;
  });
}

/** The end, then the start in the same buffer. */
function* titleWindows(file: OpenFile): Generator<Buffer> {
  if (file.size <= 2 * TITLE_WINDOW_BYTES) return yield readRange(file, 0, file.size);
  const buffer = Buffer.allocUnsafe(TITLE_WINDOW_BYTES);
  yield readRange(file, file.size - TITLE_WINDOW_BYTES, file.size, buffer);
  yield readRange(file, 0, TITLE_WINDOW_BYTES, buffer);
}

function findLast(bytes: Buffer, type: string, key: string): string | undefined {
  for (let at = bytes.lastIndexOf(`${key}"`); at !== -1; ) {
    const start = bytes.lastIndexOf('\n', at) + 1;
    const newline = bytes.indexOf('\n', at);
    const end = newline === -1 ? bytes.length : newline;
    const record = end - start <= MAX_TITLE_LINE_BYTES ? parseRecord(bytes.toString('utf8', start, end)) : undefined;
    const title = record?.type === type ? record[key] : undefined;
    if (typeof title === 'string') return title.trim();
    at = start > 0 ? bytes.lastIndexOf(`${key}"`, start - 1) : -1;
  }
  return undefined;
}

function entriesOf(file: OpenFile) {
  return readEntries(linesFromEnd(file, MAX_SCAN_BYTES), readClaudeLine);
}

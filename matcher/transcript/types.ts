/** One line of a transcript. Most can be told from their head, and are never decoded in full. */
export interface Line {
  /** The first `HEAD_LENGTH` units. Only its ASCII can be relied on. */
  head: string;
  length: number;
  /** The line from that position on. Call it before asking for the next line, and for `MAX_LINE_LENGTH` at most. */
  text(from?: number): string;
}

/** What a line means for the main thread, in any agent's format. */
export type TranscriptEntry =
  /** One message may take several lines, which share `messageId`. */
  | {
      kind: 'text';
      text: string;
      messageId?: string;
      startsMessage: boolean;
      aborted: boolean;
      endsTurn?: boolean;
      atMs?: number;
    }
  /** Assistant text on a line over the limit. */
  | { kind: 'too-long' }
  /** The person said something. With `isMarked` the client says so itself. Older clients write a cron in the same way. */
  | { kind: 'prompt'; midTurn?: boolean; isMarked?: boolean; atMs?: number }
  /** A turn that the person did not start: a finished task, a cron, another agent, or a hook at the turn's end. */
  | { kind: 'wake-up'; midTurn?: boolean; byHook?: boolean; atMs?: number }
  | { kind: 'interruption'; atMs?: number }
  /**
   * Tool calls, bookkeeping, API errors and subagents. A `summary` comes from compaction: if it repeats the text before
   * it, the model wrote that text for itself. Only the end of a turn's hooks has `atMs`. With `isUnsure` the
   * record could as well be from some other log, so it does not show that this is a transcript.
   */
  | { kind: 'other'; isUnsure?: boolean; endsTurn?: boolean; summary?: string; atMs?: number };

/** Reads one agent's format. Returns undefined for a line that is cut or not in that format. Never throws. */
export type LineReader = (line: Line) => TranscriptEntry | undefined;

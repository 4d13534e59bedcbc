/** One decision, as `nudge why` tells it. */
export interface LogEntry {
  /** Unix milliseconds. */
  at: number;
  session?: string;
  /** The session's name, which outlasts its record here. */
  name?: string;
  /** The client's name for a hook event, or what the daemon or a command did. */
  event: string;
  outcome: string;
  /** The matcher's rule. */
  rule?: string;
  /** The words that the rule found. */
  matched?: string;
  /** What is or would be spoken. */
  text?: string;
}

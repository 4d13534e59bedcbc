export type RuleSetName = 'default' | 'classic';

export interface MatchOptions {
  rules?: RuleSetName;
  /** A person's own phrases for finished work, as plain text. They win over every other rule. */
  done?: readonly string[];
  /** A person's own phrases for a wait, as plain text. They win over the built-in rules. */
  waiting?: readonly string[];
}

export interface Verdict {
  waiting: boolean;
  /** What is spoken, on one line. Empty unless `waiting`. */
  tail: string;
  /** The same sentences to be read, with their paths, links and code, and with secrets hidden. Only if `waiting`. */
  written?: string;
  /** The name of the rule that decided. */
  rule: string;
  /** The sentences that the rules looked at, as written. */
  sentences?: readonly string[];
  /** The words that the deciding rule found. */
  matched?: string;
}

/** Judges one message, which is not blank and is within the size limit. Never throws. */
export type RuleSet = (message: string, options: MatchOptions) => Verdict;

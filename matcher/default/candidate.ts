import type { PhraseFinder } from './finder.ts';
import type { Sentence } from './sentences.ts';

/** A sentence that may be an ask, with all that a rule can know about its place in the message. */
export interface Candidate {
  finder: PhraseFinder;
  index: number;
  sentence: Sentence;
  next: Sentence | undefined;
  after: Following;
}

/** What stands between a sentence and the end of the message. */
export interface Following {
  /** Characters of prose. Lists and tables count for less, because they are often the options. */
  distance: number;
  /** Sentences of prose that ask nothing. */
  prose: number;
  /** Sentences in lists that ask nothing. */
  items: number;
}

/** The greatest `distance` at which each kind of ask counts. An ask that plainly addresses the person reaches further. */
export const REACH = { question: 700, request: 330, bareQuestion: 220 };

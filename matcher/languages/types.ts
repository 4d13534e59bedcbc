/**
 * A phrase is lower-case text, matched as whole words inside one sentence. Punctuation is ignored on both sides, so
 * "dis-moi" equals "dis moi"; an apostrophe inside a word is kept, and written `'`. The notation:
 *
 * | Write           | For                                                                   |
 * |-----------------|-----------------------------------------------------------------------|
 * | `(tell|show) me` | Alternatives, which do not nest. An empty one is optional: `(please|)`. |
 * | `once ... i'll` | A gap of any length, or none.                                         |
 * | `^paste`        | The start of the sentence, or of a clause after a comma, colon or dash. |
 * | `^^paste`       | The start of the sentence.                                            |
 * | `your call$`    | The end of the sentence, or of a clause.                              |
 * | `your call$$`   | The end of the sentence.                                              |
 * | `confirm*`      | Any ending of that word.                                              |
 * | `*(ешь|ете)`    | Any word with one of those endings.                                   |
 *
 * Code, links and quotations each stand in the sentence as the one word `_`.
 */
export type Phrase = string;

/** How one language asks. Data only. */
export interface Language {
  /** ISO 639-1. */
  code: string;
  /**
   * False where a phrase may begin or end in the middle of a run of letters: Chinese, Japanese, and Korean for its
   * endings. Spaces then count for nothing, in the phrase or in the text.
   */
  spaced: boolean;
  /** The table is used when the text has a character in one of these ranges, each given as its first and last: `'ая'`. */
  script?: readonly string[];
  /** For the Latin script: common words that English lacks, with spaces between. Any of them selects the table. */
  markers?: string;
  /** Question marks besides `?` and `？`. */
  questionMarks?: string;
  /** Sentence ends besides `.`, `!`, `。` and `！`. */
  fullStops?: string;
  /** Pairs of quotation marks besides `""`, `“”`, `«»`, `„“`, `「」` and `『』`. */
  quotes?: readonly string[];
  /** Words whose full stop ends no sentence, without that stop: `'np'`. Single letters need no entry. */
  abbreviations?: readonly string[];
  /** Behind a function, so that a hook loads only the lists of the languages that it meets. */
  phrases(): Phrases;
}

/** Every phrase needs an example that fails without it, in `fixtures/messages/phrases/CODE.json`. */
export interface Phrases {
  /**
   * Saves time: a sentence with no question mark, no final colon and none of these words is not looked up in this
   * table. Every phrase of `blockers`, `questions`, `requests`, `assents`, `consents`, `dissents` and
   * `obstacles` must then hold one of them.
   */
  cues?: readonly string[];

  /** No wait, though it has the words of `blockers`: "nothing is waiting on you". */
  denials?: readonly Phrase[];
  /** A wait, even in a sentence that also fits one of the next four lists: "anything else before I merge?" */
  blockers?: readonly Phrase[];
  /** Not a wait, even with a question mark: "anything else?", "let me know if…", "what next?" */
  closers: readonly Phrase[];
  /** Not a wait: a question that only leads into its answer, such as "why?" */
  rhetorical?: readonly Phrase[];
  /** Not a wait, unless it has a question mark: "if you like, I can…", "no need to confirm". */
  softOffers?: readonly Phrase[];
  /** Not a wait, unless it has a question mark: "waiting for the build". */
  machineWaits?: readonly Phrase[];
  /** A wait: a question to the person, with or without its mark. It counts even when more text follows. */
  questions: readonly Phrase[];
  /** The same, for wording that a statement may have too: it counts only with a question mark or a final colon. */
  markedQuestions?: readonly Phrase[];
  /** A wait: "paste the output", "waiting for your approval", "I cannot go on", "you must run it yourself". */
  requests: readonly Phrase[];

  // The next lists decide nothing alone. The rules combine them, in the same way in every language.

  /** What the agent will do: "I'll", "and I continue". */
  promises: readonly Phrase[];
  /** What ties a promise to the sentence before it: "then", "with that". */
  sequels: readonly Phrase[];
  /** An instruction: "log in", "you need to". A wait beside a promise, or after an obstacle. */
  steps: readonly Phrase[];
  /** The polite imperative of any verb, where one ending or word marks it. A step, unless the work is complete. */
  pleas?: readonly Phrase[];
  /** Such an imperative that asks for no act: "please note". */
  courtesies?: readonly Phrase[];
  /** Any verb, its object and then a promise: the shape of a step whose verb `steps` lacks. */
  stepShapes?: readonly Phrase[];
  /** How a statement of that shape begins: with a subject, a preposition or a past tense. */
  statements?: readonly Phrase[];
  /** An instruction to try the work out: "reload", "check". */
  trials: readonly Phrase[];
  /** What asks for the outcome of a trial or a step: "and tell me". */
  reportBacks: readonly Phrase[];
  /** After those words, what makes the answer optional: "if you need". Not where a condition comes first. */
  contingencies?: readonly Phrase[];
  /** The agent stands by for what a trial or a step shows: "I am watching the log", "that will tell us". */
  lookouts: readonly Phrase[];
  /** The agent is unable to do something now: "I have no access", "the image did not arrive". */
  obstacles: readonly Phrase[];
  /** A condition that only the person can meet: "if that suits you". A wait beside a promise. */
  assents: readonly Phrase[];
  /** The person's word as a condition: "until you approve", "without your OK". A wait beside a hold or a promise. */
  consents: readonly Phrase[];
  /** The agent stands still, or stands ready: "I won't", "holding", "ready to". */
  holds: readonly Phrase[];
  /** The agent waits or lacks something, in the present: "I am paused", "I need". A wait in a clause with `yours`. */
  waits: readonly Phrase[];
  /** Anything at all that comes from the person: "from you". */
  yours: readonly Phrase[];
  /** The same, where the word stands before its noun: "your". It counts only right after one of `waits`. */
  possessives?: readonly Phrase[];
  /** Any act of the person's as a condition: "as soon as you". A wait beside a promise. */
  gates: readonly Phrase[];
  /** An imperative that asks for word back: "attach it here". A wait, unless the work is complete. */
  replies: readonly Phrase[];
  /** What makes the last five lists no wait: a machine's work, a negation or a condition. */
  exemptions: readonly Phrase[];
  /** Consent that may be past or to come: "with your approval". Needed only where `requests` has those words. */
  grants?: readonly Phrase[];
  /** The agent's own act, in the past: "I merged". */
  deeds: readonly Phrase[];
  /** Written content that is made of questions, or a part of it: "quiz", "a sample". */
  samples: readonly Phrase[];
  /** What makes a hold a standing rule or an offer, and so no wait: "from now on". */
  habits: readonly Phrase[];
  /** What the agent lacks, where a colon and a list follow: "I still need". */
  needs: readonly Phrase[];
  /** The agent's own pick, which leaves the choice to the person: "I recommend". */
  preferences: readonly Phrase[];
  /** The other pick: "if you prefer". A wait after a preference, beside a promise or "let me know". */
  dissents: readonly Phrase[];
  /** What puts a question to the person: "you", or a verb's ending. It then counts even when more text follows. */
  addresses: readonly Phrase[];
  /** "Or", where it may join a real question to a closer. */
  alternatives: readonly Phrase[];
  /** What makes a closer a real question: "before I". */
  stakes: readonly Phrase[];
  /** Help in general: "explain", "adjust". A short question with one of these and one of `vagueThings` is a closer. */
  vagueActs?: readonly Phrase[];
  /** No object in particular: "something", "any part". */
  vagueThings?: readonly Phrase[];

  /** Questions that are rhetorical when prose follows them, unless they fit `questions`: `^^why`. */
  leadIns?: readonly Phrase[];
  /** What introduces a list of questions for the person: "a few things to clarify". */
  questionLists?: readonly Phrase[];
  /** Beside questions, what shows that they are still open: "unclear", "depends on the answers". */
  unknowns: readonly Phrase[];
  /** A question about what the person sees. Needed only where `leadIns` has its opening: "what does it print". */
  observations?: readonly Phrase[];
  /** How an item under that question begins when it names a part of the answer: "the exact", "whether". */
  details?: readonly Phrase[];
  /** After a question, these show that the answer is the person's to give: "if so", "I need it". */
  recommendations?: readonly Phrase[];
  /** How the sentence after a question begins when the agent answers itself: `^^because`. */
  answers?: readonly Phrase[];
  /** A later sentence that takes the ask back: "never mind", "I went ahead". */
  withdrawals?: readonly Phrase[];

  /** The work is complete: "all done". This list and the next two decide on a note. */
  completions: readonly Phrase[];
  /** A sentence with one of these reports no completion and no obstacle: "once you are done", "it is done, but". */
  provisos: readonly Phrase[];
  /** The work is not complete, whatever an earlier sentence says: "not done yet". */
  unfinished: readonly Phrase[];
}

/** What it takes to put a question in one language into words for the ear. None of it decides a verdict. */
export interface SpeechWords {
  fillers: Fillers;
  /** For the Latin script: common words with spaces between, and letters that few other languages have. */
  latin?: { words: string; letters: string };
  signs: Signs;
}

/** What stands in for something that is not said. */
export interface Fillers {
  link: string;
  hash: string;
  /** It must not be one of the language's names for a secret, or the word after it would be hidden too. */
  secret: string;
  longName: string;
  /** Follows the first of a run of ticket codes. */
  andOthers: string;
}

/**
 * The words that show what an ask leans on, and where a message explains it.
 * Each list is lower-case phrases with `|` between. In a language with spaces they are whole words, and a final `*`
 * allows any ending.
 */
export interface Signs {
  /** Point at something said before: "it", "this". */
  pointers: string;
  /** Point at several things: "these". */
  plurals: string;
  /** Ask for a choice: "which". */
  choices: string;
  /** Ask for a choice by its number. */
  numbers: string;
  /** Stand between alternatives: "or". */
  alternatives: string;
  /** Name an option before its number or letter. */
  options: string;
  /** Mark the sentence or heading that gives the cause, or what the agent would do: "I recommend". */
  advice: string;
  /** Hint at such a sentence: "fails", "I can". */
  proposals: string;
  /** Mark what is beside the point: "by the way", "the tests pass". */
  asides: string;
  /** Ask for a command to be run. */
  running: string;
  /** Name a list's item before its number: "step". */
  steps: string;
  /** Open a sentence that only carries on from the one before: "and", "then". */
  connectives: string;
}

/** A longer message is not judged. No model writes this much in one reply. */
export const MAX_MESSAGE_CHARS = 2 * 1024 * 1024;

/** A longer transcript line is never parsed: only its head tells what it is. Bytes in a file, characters in a string. */
export const MAX_LINE_LENGTH = 8 * 1024 * 1024;

/** The length of a transcript line's head, which must hold the keys that come before a record's content. */
export const HEAD_LENGTH = 2048;

/** Input that ends in this many lines of no known format is no transcript. */
export const MAX_FOREIGN_LINES = 10_000;

export const MAX_SPOKEN_CHARS = 300;

/** About ten seconds of speech, as `speakingLength` counts. What is added to a question is cut to fit in this. */
export const SPOKEN_BUDGET = 190;

export const MAX_WRITTEN_CHARS = 800;

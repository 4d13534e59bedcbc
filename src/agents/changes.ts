// What a call would leave in files, as an agent's kit works it out for the host.

export interface FileChange {
  file: string;
  notes: string[];
  before: string;
  after: string;
}

/** A file's text, with its byte order mark. Undefined if there is no such file. Throws `Unforeseeable`. */
export type ReadText = (file: string) => string | undefined;

/** Its message is a sentence for the person, and holds nothing of a file's text. */
export class Unforeseeable extends Error {}

/** No larger file is compared, before a change or after it. */
export const MAX_COMPARED_BYTES = 4 * 1024 * 1024;

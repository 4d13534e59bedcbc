// A link's messages are lines of JSON, on streams that may also carry a login banner or any other noise.
import { isObject, type JsonObject, parseJson } from '../system/json.ts';

/** Room for a prompt with both sides of its diffs. */
export const MAX_FRAME_LENGTH = 16 * 1024 * 1024;

/** How every message begins. What comes before it on its line is noise. */
const MARK = '{"nudge-link":';

export const frameOf = (type: string, fields: object = {}) => `${JSON.stringify({ 'nudge-link': type, ...fields })}\n`;

export interface Frame {
  type: unknown;
  fields: JsonObject;
  length: number;
}

/** Finds the messages in a stream, however it is cut into chunks. Noise is passed on, and never kept. */
export class FrameReader {
  readonly #onNoise: (text: string) => void;
  readonly #maxLength: number;
  /** The end of the noise so far, where that could be the start of a mark. */
  #doubtful = '';
  #frame?: string;

  constructor(onNoise: (text: string) => void = () => {}, maxLength = MAX_FRAME_LENGTH) {
    this.#onNoise = onNoise;
    this.#maxLength = maxLength;
  }

  get isInFrame(): boolean {
    return this.#frame !== undefined;
  }

  /** Throws at a message that is too long or damaged, since what follows could not be relied on without it. */
  *read(chunk: string): Generator<Frame> {
    const text = this.#doubtful + chunk;
    this.#doubtful = '';
    for (let from = 0; from < text.length; ) {
      if (this.#frame === undefined) {
        const mark = text.indexOf(MARK, from);
        const start = mark < 0 ? partialMarkAt(text) : mark;
        if (start > from) this.#onNoise(text.slice(from, start));
        if (mark < 0) {
          this.#doubtful = text.slice(start);
          return;
        }
        [this.#frame, from] = ['', mark];
      }
      const end = text.indexOf('\n', from);
      const part = text.slice(from, end < 0 ? undefined : end);
      if (this.#frame.length + part.length > this.#maxLength) throw new Error('It sent a message that is too long.');
      this.#frame += part;
      if (end < 0) return;
      const [fields, length] = [parseJson(this.#frame), this.#frame.length];
      [this.#frame, from] = [undefined, end + 1];
      if (!isObject(fields)) throw new Error('A message from it was damaged on the way.');
      yield { type: fields['nudge-link'], fields, length };
    }
  }
}

/** Where the text ends in the first characters of a mark, or else its length. */
function partialMarkAt(text: string): number {
  for (let at = Math.max(0, text.length - MARK.length); at < text.length; at++)
    if (MARK.startsWith(text.slice(at))) return at;
  return text.length;
}

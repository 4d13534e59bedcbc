import { HEAD_LENGTH, MAX_LINE_LENGTH } from '../../../matcher/limits.ts';
import type { Line } from '../../../matcher/transcript/types.ts';

const NEWLINE = 0x0a;
/** Enough to tell whether a line was cut: a brace and a CR. */
const END_BYTES = 2;

/** A stream's lines, first to last. Unlike `readline`, it holds a line only up to the limit, and then just its end. */
export async function* linesFromStart(stream: AsyncIterable<Buffer>): AsyncGenerator<Line> {
  let parts: Buffer[] = [];
  let length = 0;
  let end: Buffer = Buffer.alloc(0);
  const add = (part: Buffer) => {
    if (length <= MAX_LINE_LENGTH) parts.push(part);
    length += part.length;
    if (length > MAX_LINE_LENGTH - END_BYTES)
      end = Buffer.concat([end.subarray(-END_BYTES), part.subarray(-END_BYTES)]);
  };
  const take = (): Line => {
    const bytes = Buffer.concat(parts);
    const [rest, restStart] = length > MAX_LINE_LENGTH ? [end, length - end.length] : [bytes, 0];
    const head = bytes.toString('latin1', 0, HEAD_LENGTH);
    const line = { head, length, text: (from = 0) => rest.toString('utf8', from - restStart) };
    parts = [];
    length = 0;
    return line;
  };

  for await (const chunk of stream) {
    let start = 0;
    for (let newline = chunk.indexOf(NEWLINE); newline !== -1; newline = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, newline));
      start = newline + 1;
      const line = take();
      if (line.length > 1) yield line; // Not blank, with either line ending.
    }
    add(chunk.subarray(start));
  }
  if (length > 1) yield take();
}

import { HEAD_LENGTH } from '../../../matcher/limits.ts';
import type { Line } from '../../../matcher/transcript/types.ts';
import { type OpenFile, readRange } from './file.ts';

const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 0x0a;

/**
 * The lines that lie wholly within the last `maxBytes` of a file, last to first. One buffer serves the whole search,
 * so passing over a huge line takes no memory and decodes only its head.
 */
export function* linesFromEnd(file: OpenFile, maxBytes: number): Generator<Line & { start: number }> {
  const floor = Math.max(0, file.size - maxBytes);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let lineEnd = file.size;
  for (let chunkEnd = file.size; chunkEnd > floor; chunkEnd -= CHUNK_BYTES) {
    const chunkStart = Math.max(floor, chunkEnd - CHUNK_BYTES);
    const chunk = readRange(file, chunkStart, chunkEnd, buffer);
    const decode = (encoding: BufferEncoding, start: number, end: number) =>
      end <= chunkEnd
        ? chunk.toString(encoding, start - chunkStart, end - chunkStart)
        : readRange(file, start, end).toString(encoding);

    while (lineEnd > 0) {
      const newline = lineEnd > chunkStart ? chunk.lastIndexOf(NEWLINE, lineEnd - chunkStart - 1) : -1;
      if (newline === -1 && chunkStart > 0) break;
      const start = chunkStart + newline + 1;
      const end = lineEnd;
      lineEnd = start - 1;
      if (end - start <= 1) continue; // Blank, with either line ending.
      yield {
        start,
        head: decode('latin1', start, Math.min(end, start + HEAD_LENGTH)),
        length: end - start,
        text: (from = 0) => decode('utf8', start + from, end),
      };
    }
  }
}

import { read } from 'node:fs';

/** A tool's result travels in the payload, and may be an image. */
export const MAX_INPUT_BYTES = 32 * 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;
/** The client may be silent for 1.5 s. It is counted in ticks, so that a stall of this process counts as one. */
const TICK_MS = 100;
const MAX_SILENT_TICKS = 15;
const RETRY_MS = 5;

export interface Input {
  /** Absent, with a `problem`, when the input was no JSON. */
  payload?: unknown;
  problem?: string;
  /** The client fell silent without closing the input, so a read of it is still under way. */
  isStillReading?: boolean;
}

/** Reads the payload from standard input, which may never close. Never rejects. */
export function readInput(): Promise<Input> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let silentTicks = 0;
    const timer = setInterval(() => {
      if (++silentTicks >= MAX_SILENT_TICKS) finish({ ...parse(Buffer.concat(chunks)), isStillReading: true });
    }, TICK_MS);

    function finish(input: Input): void {
      clearInterval(timer);
      resolve(input);
    }

    function readMore(): void {
      read(0, Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, null, (error, count, buffer) => {
        // The client may have made the descriptor non-blocking.
        if (error?.code === 'EAGAIN') return void setTimeout(readMore, RETRY_MS);
        if (error || count === 0) return finish(parse(Buffer.concat(chunks)));
        size += count;
        if (size > MAX_INPUT_BYTES) return finish({ problem: `the payload is over ${MAX_INPUT_BYTES / 2 ** 20} MB` });
        const chunk = buffer.subarray(0, count);
        chunks.push(chunk);
        silentTicks = 0;
        // The usual payload is whole at the first read, so the end of the input need not be awaited.
        const early = chunks.length === 1 ? parse(chunk) : undefined;
        return early && !early.problem ? finish(early) : readMore();
      });
    }

    readMore();
  });
}

function parse(bytes: Buffer): Input {
  try {
    return { payload: JSON.parse(bytes.toString().trim()) };
  } catch {
    // The parser's own message quotes the input, which may hold a secret.
    return { problem: bytes.length === 0 ? 'the payload is empty' : 'the payload is cut off or is not JSON' };
  }
}

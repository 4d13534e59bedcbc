// One end of a link's pair of streams. It reads no faster than the rest of the daemon can afford.
import type { Readable, Writable } from 'node:stream';
import { errorMessage } from '../system/files.ts';
import { type Frame, FrameReader } from './frames.ts';

export interface Pipe {
  input: Readable;
  output: Writable;
}

/** How often a desk asks whether its host is still there. */
export const BEAT_MS = 10_000;

/** A link may keep this process busy for `BURST_MS`, as its snapshot may, and in the long run for this share of the time. */
const SHARE = 0.1;
const BURST_MS = 2000;
/** What a chunk is taken to cost beyond its reading, for the work that it sets off. */
const CHUNK_MS = 0.5;
const LEAST_REST_MS = 50;
/** After a chunk as long as this, other work has its turn. Node would read on for as long as the pipe is full. */
const LONG_CHUNK_LENGTH = 16 * 1024;
/** More than this is unread only by a peer that has stopped reading. */
const MAX_UNSENT_LENGTH = 64 * 1024 * 1024;

interface Listeners {
  /** What it throws ends the channel. */
  onFrame(frame: Frame): void;
  /** With a sentence, unless the streams just ended. */
  onEnd(reason?: string): void;
  onNoise?(text: string): void;
}

export class PipeEnd {
  isOpen = true;
  /** Set whenever a part of a message arrives. */
  hasHeard = false;
  readonly #pipe: Pipe;
  readonly #listeners: Listeners;
  readonly #reader: FrameReader;
  #creditMs = BURST_MS;
  #creditedAt = performance.now();

  constructor(pipe: Pipe, listeners: Listeners) {
    this.#pipe = pipe;
    this.#listeners = listeners;
    this.#reader = new FrameReader(listeners.onNoise);
    const end = () => this.close();
    pipe.input.setEncoding('utf8').on('data', (chunk: string) => this.isOpen && this.#take(chunk));
    pipe.input.on('end', end).on('close', end).on('error', end).resume();
    pipe.output.on('error', end);
  }

  write(frame: string): void {
    if (this.#pipe.output.writableLength > MAX_UNSENT_LENGTH) this.close('It has stopped reading.');
    if (this.isOpen) this.#pipe.output.write(frame);
  }

  close(reason?: string): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#listeners.onEnd(reason);
  }

  #take(chunk: string): void {
    const began = process.cpuUsage();
    try {
      for (const frame of this.#reader.read(chunk)) {
        this.hasHeard = true;
        if (this.isOpen) this.#listeners.onFrame(frame);
      }
      this.hasHeard ||= this.#reader.isInFrame;
    } catch (error) {
      this.close(errorMessage(error));
    }
    const [{ user, system }, now] = [process.cpuUsage(began), performance.now()];
    const earned = Math.min(BURST_MS, this.#creditMs + (now - this.#creditedAt) * SHARE);
    [this.#creditMs, this.#creditedAt] = [earned - (user + system) / 1000 - CHUNK_MS, now];
    if (this.#creditMs >= 0 && chunk.length < LONG_CHUNK_LENGTH) return;
    const restMs = this.#creditMs < 0 ? LEAST_REST_MS - this.#creditMs / SHARE : 0;
    this.#pipe.input.pause();
    setTimeout(() => this.#pipe.input.resume(), restMs).unref();
  }
}

const beaters = new Set<() => void>();
let beating: NodeJS.Timeout | undefined;

/** Calls `beat` every `BEAT_MS` until the function that it returns is called. All links share one wake-up. */
export function onBeat(beat: () => void): () => void {
  beaters.add(beat);
  beating ??= setInterval(() => {
    for (const each of beaters) each();
  }, BEAT_MS).unref();
  return () => {
    beaters.delete(beat);
    if (beaters.size > 0) return;
    clearInterval(beating);
    beating = undefined;
  };
}

import type { Env } from '../../system/paths.ts';

export interface Utterance {
  /** Already free of engine commands and control characters. */
  text: string;
  voice?: string;
  env: Env;
  timeoutMs: number;
  signal: AbortSignal;
}

export interface SpeechEngine {
  name: string;
  /** The program that must be installed for it to work. */
  program: string;
  /** Resolves when the speech has ended: with the cause if it failed, and otherwise with undefined. */
  speak(utterance: Utterance): Promise<string | undefined>;
  /** Makes no sound. Resolves with the reason why speaking would fail, where that can be known. */
  probe?(env: Env, voice?: string): Promise<string | undefined>;
}

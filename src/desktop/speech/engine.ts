import type { Env } from '../../system/paths.ts';

export interface Utterance {
  /** Already free of engine commands and control characters. */
  text: string;
  language: string;
  /** Without it, the engine's default voice speaks. */
  voice?: Pick<Voice, 'name' | 'module'>;
  env: Env;
  timeoutMs: number;
  signal: AbortSignal;
}

export interface Voice {
  /** What selects it. */
  name: string;
  /** The part of the engine that has it, for an engine that has several. */
  module?: string;
  /** What else a person may call it in `speech.voice`. */
  aliases?: string[];
  /** ISO 639-1. */
  language: string;
  /** Letters of its language that it cannot pronounce. */
  cannotRead?: RegExp;
  /** It garbles a Latin word among its own, so the English voice must say that word. */
  garblesLatin?: boolean;
}

export interface SpeechEngine {
  name: string;
  /** The program that must be installed for it to work. */
  program: string;
  /** Resolves when the speech has ended: with the cause if it failed, and otherwise with undefined. */
  speak(utterance: Utterance): Promise<string | undefined>;
  /** The installed voices, with the best of each language first. An engine without this is trusted to read anything. */
  voices?(env: Env, signal?: AbortSignal): Promise<Voice[]>;
  /** Makes no sound. Resolves with the reason why speaking would fail, where that can be known. */
  probe?(env: Env, voice?: string): Promise<string | undefined>;
}

import type { Env } from '../../system/paths.ts';
import type { SpeechResult, SpeechSettings } from '../types.ts';
import { type Casting, cast, isAllEnglish } from './casting.ts';
import { commandEngine } from './command.ts';
import type { SpeechEngine } from './engine.ts';
import type { SpokenLine } from './line.ts';
import { speechDeadlineMs } from './speakable.ts';

interface Speaking {
  voice?: string;
  env: Env;
  signal: AbortSignal;
}

export function enginesFor({ command }: SpeechSettings, builtIn: SpeechEngine[]): SpeechEngine[] {
  const [program, ...args] = command ?? [];
  return program ? [commandEngine(program, args), ...builtIn] : builtIn;
}

/** Tries each engine in turn, until one has spoken or `signal` cuts the line off. */
export async function speakWith(engines: SpeechEngine[], line: SpokenLine, speaking: Speaking): Promise<SpeechResult> {
  const failures: string[] = [];
  for await (const { engine, casting } of ablestFirst(engines, line, speaking)) {
    if (casting.runs.length === 0) break;
    const cause = await speakRuns(engine, casting, speaking);
    if (speaking.signal.aborted) break;
    if (cause === undefined) return { engine: engine.name, failures, reworded: casting.reworded };
    failures.push(`${engine.name}: ${cause}`);
  }
  return { failures };
}

/** An engine that lacks a voice for part of the line gives way to any that can read all of it. */
async function* ablestFirst(engines: SpeechEngine[], line: SpokenLine, { voice, env, signal }: Speaking) {
  const needsVoices = !isAllEnglish(line);
  const lacking: { engine: SpeechEngine; casting: Casting }[] = [];
  for (const engine of engines) {
    const installed = needsVoices ? await engine.voices?.(env, signal).catch(() => []) : undefined;
    const casting = cast(line, installed, voice);
    if (casting.reworded === undefined) yield { engine, casting };
    else lacking.push({ engine, casting });
  }
  yield* lacking;
}

async function speakRuns(engine: SpeechEngine, { runs }: Casting, { env, signal }: Speaking) {
  for (const run of runs) {
    if (signal.aborted) break;
    const cause = await engine.speak({ ...run, env, signal, timeoutMs: speechDeadlineMs(run.text) }).catch(String);
    if (cause !== undefined) return cause;
  }
  return undefined;
}

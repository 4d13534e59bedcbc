import { describeFailure, type RunOptions, run } from '../../system/run.ts';
import type { SpeechEngine, Voice } from '../speech/engine.ts';
import { listSpdVoices } from './spd-voices.ts';

const PROBE_TIMEOUT_MS = 4000;
const RETRY_AFTER_MS = 60_000;
/** Listing the voices takes seconds, so the list is kept for this long. */
const VOICES_KEPT_MS = 60 * 60_000;

/** With no audio device, speech-dispatcher takes a line and never finishes it. So a silent line tests it first. */
export function createSpdSay(): SpeechEngine {
  let isProven = false;
  let hungAt = Number.NEGATIVE_INFINITY;
  let listed: { voices: Voice[]; tick: number } | undefined;
  const probe = async (env: RunOptions['env'], signal?: AbortSignal) => {
    const stuck = 'no audio output (its server never finishes a line)';
    if (performance.now() - hungAt < RETRY_AFTER_MS) return stuck;
    const result = await say(['--volume=-100', '--', '.'], { env, signal, timeoutMs: PROBE_TIMEOUT_MS });
    if (result.failure !== 'timeout') return describeFailure(result);
    hungAt = performance.now();
    return stuck;
  };
  return {
    name: 'spd-say',
    program: 'spd-say',
    probe: (env) => probe(env),
    async voices(env, signal) {
      if (listed && performance.now() - listed.tick < VOICES_KEPT_MS) return listed.voices;
      const voices = await listSpdVoices(env, signal);
      if (voices.length > 0 && !signal?.aborted) listed = { voices, tick: performance.now() };
      return voices;
    },
    async speak({ text, language, voice, env, timeoutMs, signal }) {
      const choice = voice?.module ? [`--output-module=${voice.module}`, `--synthesis-voice=${voice.name}`] : [];
      const args = [`--language=${language}`, ...choice, '--', text];
      const problem = isProven ? undefined : await probe(env, signal);
      const failure = problem ?? describeFailure(await say(args, { env, timeoutMs, signal }));
      isProven = failure === undefined;
      return failure;
    },
  };
}

async function say(args: string[], options: RunOptions) {
  const result = await run('spd-say', ['--wait', '--application-name=nudge', ...args], options);
  // The server speaks on after its client has ended: https://github.com/brailcom/speechd/issues/942
  // The long form, --stop, wrongly demands an argument in 0.11.
  if (result.failure === 'cancelled' || result.failure === 'timeout') {
    await run('spd-say', ['-S'], { env: options.env, timeoutMs: 2000 });
  }
  return result;
}

import { describeFailure, run } from '../../system/run.ts';
import type { SpeechEngine } from './engine.ts';

/** The person's own `speech.command`. */
export function commandEngine(program: string, args: string[]): SpeechEngine {
  return {
    name: 'speech.command',
    program,
    async speak({ text, language, env, timeoutMs, signal }) {
      const options = { env: { ...env, NUDGE_LANGUAGE: language }, timeoutMs, signal, cwd: env.HOME };
      return describeFailure(await run(program, args, { ...options, input: `${text}\n` }));
    },
  };
}

import { describeFailure, type RunOptions, run } from '../../system/run.ts';
import type { SpeechEngine } from '../speech/engine.ts';

const PROBE_TIMEOUT_MS = 4000;
const RETRY_AFTER_MS = 60_000;

/** With no audio device, speech-dispatcher takes a line and never finishes it. So a silent line tests it first. */
export function createSpdSay(): SpeechEngine {
  let isProven = false;
  let hungAt = Number.NEGATIVE_INFINITY;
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
    async speak({ text, env, timeoutMs, signal }) {
      const problem = isProven ? undefined : await probe(env, signal);
      const failure = problem ?? describeFailure(await say(['--', text], { env, timeoutMs, signal }));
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

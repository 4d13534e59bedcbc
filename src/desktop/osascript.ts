import type { Env } from '../system/paths.ts';
import { outputOf } from '../system/run.ts';

/**
 * Runs a function of scripts.ts in osascript. The input travels as one JSON object, so it is never script,
 * and never an option. A permission prompt blocks until it is answered, hence the deadline.
 */
export async function runScript<Input extends object, Output>(
  script: (input: Input) => Output,
  input: Input,
  env: Env,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<Output> {
  const source = `function run(argv) { return JSON.stringify((${script})(JSON.parse(argv[0]))); }`;
  const args = ['-l', 'JavaScript', '-e', source, JSON.stringify(input)];
  return JSON.parse(await outputOf('osascript', args, { env, timeoutMs, signal }));
}

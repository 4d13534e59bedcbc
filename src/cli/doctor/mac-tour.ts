// Takes a person through a Mac's permissions. It comes before the test event, whose probes give up on a prompt at once.
import { existsSync } from 'node:fs';
import { placeVariables } from '../../core/place.ts';
import { PERSON_MS, STEPS, type TrialStep } from '../../desktop/trial.ts';
import { callDaemon, daemonStatus } from '../../link/client.ts';
import { awaitDaemon } from '../../link/daemon.ts';
import type { Check } from '../../system/check.ts';
import { errorMessage } from '../../system/files.ts';
import type { Env, Paths } from '../../system/paths.ts';

/** A step that is done by then needed nobody. */
const ASK_AFTER_MS = 1500;
const CALL_TIMEOUT_MS = PERSON_MS + 30_000;

const allow = (app: string) => `If macOS asks to let your terminal or editor control ${app}, allow it.`;
const ASKS: Partial<Record<TrialStep, string>> = {
  'System Events': allow('System Events'),
  Accessibility: 'To shake windows, choose Open System Settings in the prompt, and switch on the app named above.',
  Terminal: allow('Terminal'),
  iTerm2: allow('iTerm2'),
  Ghostty: allow('Ghostty'),
  Notifications: 'Click the notification from nudge doctor.',
};
const PRESS_KEY = 'Press Esc once the small test window has closed.';

/** Nothing without a daemon. The test event says why there is none. */
export async function* tourMac(
  paths: Paths,
  env: Env,
  { isSetUp, wantsKeys }: { isSetUp: boolean; wantsKeys: boolean },
): AsyncGenerator<Check> {
  const mayStart = isSetUp && !existsSync(paths.stoppedFile);
  if (!(await (mayStart ? awaitDaemon(paths, env).catch(() => undefined) : daemonStatus(paths)))) return;
  const isAttended = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  for (const step of STEPS) {
    const request = { step, env: placeVariables(env), pid: process.pid, project: process.cwd() };
    const take = (attended: boolean, skip?: AbortSignal) =>
      callDaemon(paths, 'prove', { ...request, attended }, CALL_TIMEOUT_MS, skip);
    const ask = step === 'Menu bar' && wantsKeys ? PRESS_KEY : ASKS[step];
    try {
      const answered = isAttended && ask ? await withPerson(ask, (skip) => take(true, skip)) : undefined;
      yield* answered ?? (await take(false));
    } catch (error) {
      const fix = 'Run `nudge daemon stop` and `nudge daemon start`, and try again.';
      yield { name: step, status: 'warn', detail: `it could not be tried: ${errorMessage(error)}`, fix };
    }
  }
}

/** Undefined when they skip it. */
async function withPerson<T>(ask: string, work: (skip: AbortSignal) => Promise<T>): Promise<T | undefined> {
  const skip = new AbortController();
  const onEnter = () => skip.abort();
  const timer = setTimeout(() => {
    console.log(`....  ${ask} Enter skips this.`);
    process.stdin.once('data', onEnter).resume();
  }, ASK_AFTER_MS);
  try {
    return await work(skip.signal);
  } catch (error) {
    if (skip.signal.aborted) return undefined;
    throw error;
  } finally {
    clearTimeout(timer);
    process.stdin.off('data', onEnter).pause();
  }
}

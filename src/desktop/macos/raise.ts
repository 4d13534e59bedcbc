import type { Env } from '../../system/paths.ts';
import { runScript } from '../osascript.ts';
import { isRealWindow, stackOf } from './frames.ts';
import type { TerminalBundle } from './jxa-types.ts';
import { raiseTerminalWindow, raiseWindow, survey } from './scripts.ts';

const STEP_MS = 5000;
/**
 * Raising takes several tries, since a window on another Space can be reached only after macOS has switched to that
 * Space.
 */
const MOST_TRIES = 3;

/**
 * Succeeds if the window ends up in front, even after an error: activating its application often suffices, and needs no
 * permission.
 */
export async function raise(id: string, bundle: TerminalBundle | undefined, env: Env): Promise<void> {
  let refusal: unknown;
  for (let tries = 0; ; tries++) {
    const seen = await runScript(survey, { pids: [] }, env, STEP_MS);
    const windows = seen.windows.filter(isRealWindow);
    const window = windows.find((listed) => listed.id === id);
    if (!window) throw new Error('The window has closed.');
    if (windows.find(({ pid, inView }) => inView && pid === seen.frontPid) === window) return;
    if (refusal) throw refusal;
    if (tries === MOST_TRIES) throw new Error('The window did not come to the front. It may be on another Space.');
    const { pid, frame } = window;
    const depth = stackOf(window, windows).indexOf(window);
    try {
      if (bundle) await runScript(raiseTerminalWindow, { bundle, id: Number(id) }, env, STEP_MS);
      else await runScript(raiseWindow, { pid, frame, depth }, env, STEP_MS);
    } catch (error) {
      refusal = error;
    }
  }
}

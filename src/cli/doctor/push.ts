import { existsSync } from 'node:fs';
import { callDaemon } from '../../link/client.ts';
import { awaitDaemon } from '../../link/daemon.ts';
import type { Check } from '../../system/check.ts';
import { errorMessage } from '../../system/files.ts';
import { networkOf } from '../../system/network.ts';
import type { Env, Paths } from '../../system/paths.ts';

const CALL_TIMEOUT_MS = 40_000;

/** Has the daemon send a test message to each service in config.json, or to ntfy alone. */
export async function testPush(paths: Paths, env: Env, isNtfyAlone = false): Promise<Check[]> {
  try {
    if (!existsSync(paths.stoppedFile)) await awaitDaemon(paths, env);
    return await callDaemon(paths, 'testPush', { network: networkOf(env), isNtfyAlone }, CALL_TIMEOUT_MS);
  } catch (error) {
    const cause = existsSync(paths.stoppedFile) ? 'it was told to stop' : errorMessage(error);
    const detail = `the daemon sends each push, and could not be asked: ${cause}`;
    return [{ name: 'Push', status: 'fail', detail, fix: 'Run `nudge daemon start`.' }];
  }
}

// A session that was started with `--bg`, or moved there with `/bg` or the left arrow, runs under the client's daemon.
import { isSessionId } from '../../core/session.ts';
import { readJson } from '../../system/files.ts';
import { asObject } from '../../system/json.ts';
import type { Env } from '../../system/paths.ts';

/** A scripted run that such a session starts inherits the job's folder, but has an entry point of its own. */
export const isInBackground = (env: Env) => Boolean(env.CLAUDE_JOB_DIR) && env.CLAUDE_CODE_ENTRYPOINT === 'cli';

/** The id of the session that has moved to this job. */
export function idBeforeMove(env: Env): string | undefined {
  const from = isInBackground(env) && asObject(readJson(`${env.CLAUDE_JOB_DIR}/state.json`)).movedFromSessionId;
  return isSessionId(from) ? from : undefined;
}

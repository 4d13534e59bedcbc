// A session that was started with `--bg`, or moved there with `/bg` or the left arrow, runs under the client's daemon.
import { dirname, join } from 'node:path';
import { isSessionId } from '../../core/session.ts';
import { readJson } from '../../system/files.ts';
import { asObject, asText } from '../../system/json.ts';
import type { Env } from '../../system/paths.ts';

/** A scripted run that such a session starts inherits the job's folder, but has an entry point of its own. */
export const isInBackground = (env: Env) => Boolean(env.CLAUDE_JOB_DIR) && env.CLAUDE_CODE_ENTRYPOINT === 'cli';

/** A moved session has no transcript of its own until its next prompt, so until then the old one tells of it. */
export function transcriptBeforeMove(transcript: string, env: Env): string | undefined {
  if (!isInBackground(env)) return undefined;
  const from = asText(asObject(readJson(`${env.CLAUDE_JOB_DIR}/state.json`)).movedFromSessionId);
  return isSessionId(from) ? join(dirname(transcript), `${from}.jsonl`) : undefined;
}

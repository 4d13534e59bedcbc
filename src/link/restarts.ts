// How often the daemon is started, so that one which cannot run is not started over and over.
import { MINUTE } from '../core/duration.ts';
import { modifiedAt, readJson, replaceFile } from '../system/files.ts';
import { asList, asObject } from '../system/json.ts';
import type { Paths } from '../system/paths.ts';
import type { Build } from './build.ts';

/** `person`: asked for by name. `hook`: an agent has done something. `revival`: it was only found dead. */
export type StartCause = 'person' | 'hook' | 'revival';

const WINDOW_MS = 5 * MINUTE;
const MOST_FAILED = 3;
/** A daemon that dies soon after each start would be revived without end. A hook comes only at the agent's pace. */
const MOST_REVIVED = 5;

/** A start has failed if no heartbeat has followed it. */
export function mayStart(cause: StartCause, starts: number[], lastBeatAt: number): boolean {
  if (cause === 'person') return true;
  return (
    starts.filter((at) => at > lastBeatAt).length < MOST_FAILED && (cause === 'hook' || starts.length < MOST_REVIVED)
  );
}

/** Counts a start, or returns false when there have been too many. Another build gets a fresh count. */
export function takeStart(paths: Paths, cause: StartCause, build: Build | undefined): boolean {
  const now = Date.now();
  const stored = asObject(readJson(paths.startsFile));
  const starts = asList(stored.build === build?.id ? stored.starts : [])
    .map(Number)
    .filter((at) => at <= now && now - at < WINDOW_MS);
  if (!mayStart(cause, starts, modifiedAt(paths.heartbeat))) return false;
  replaceFile(paths.startsFile, JSON.stringify({ build: build?.id, starts: [...starts, now] }));
  return true;
}

import type { DeskEvent } from '../core/events.ts';
import type { LogEntry } from '../core/log-entry.ts';
import { splitId } from '../core/remote.ts';
import { callDaemon } from '../link/client.ts';
import { writeLog } from '../store/log.ts';
import { apply } from '../store/store.ts';
import type { Paths } from '../system/paths.ts';

const TIMEOUT_MS = 15_000;

/** Stores and logs what a command does to a session. Only one on another machine needs the daemon. */
export async function recordEvent(
  paths: Paths,
  session: string,
  event: DeskEvent & { type: 'snoozed' | 'silenced' },
  logged: Pick<LogEntry, 'event' | 'outcome'>,
): Promise<void> {
  if (splitId(session).link) await callDaemon(paths, 'record', { session, event }, TIMEOUT_MS);
  else apply(paths, session, event, Date.now());
  writeLog(paths, { session, ...logged });
}

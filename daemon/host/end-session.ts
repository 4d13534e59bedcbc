// Ending a session from the panel: one signal, to a process that is certainly its own.
import type { Session } from '../../src/core/session.ts';
import { poll } from '../../src/system/poll.ts';
import { describeProcess, isRunning } from '../../src/system/process.ts';
import type { Context } from '../context.ts';
import type { Sessions } from './sessions.ts';

const EXIT_MS = 10_000;
const SHARED = 'Its process serves other sessions too, so end it in its own window.';
const UNKNOWN = 'Its process is not known for certain, so end it in its own window.';

export function whyNotEnd({ id, origin }: Session, live: Iterable<{ session: Session }>): string | undefined {
  if (origin?.shared) return SHARED;
  const own = origin?.process;
  if (!own?.started || !(own.pid > 1)) return UNKNOWN;
  for (const { session } of live) if (session.id !== id && session.origin?.process?.pid === own.pid) return SHARED;
  return undefined;
}

export async function endSession({ log }: Context, sessions: Sessions, session: Session): Promise<void> {
  const own = session.origin?.process;
  const refusal = whyNotEnd(session, sessions.latest.values());
  if (refusal || !own || describeProcess(own.pid)?.started !== own.started) throw new Error(refusal ?? UNKNOWN);
  process.kill(own.pid, 'SIGTERM');
  log('panel', `asked its process to end, pid ${own.pid}`, { session: session.id });
  if (!(await poll(() => !isRunning(own), EXIT_MS)))
    throw new Error('It was asked to end, and is still running. Look in its own window.');
  sessions.record(session.id, { type: 'session-ended' });
}

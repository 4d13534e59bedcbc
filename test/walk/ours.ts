// Our side of the walk: what we list, and the steps that are the same for every client.
import { setTimeout as delay } from 'node:timers/promises';
import { listWaiting } from '../../src/cli/overview.ts';
import { describe, isBlocking } from '../../src/core/describe.ts';
import { conversationIdOf } from '../../src/core/session.ts';
import { readSessions } from '../../src/store/store.ts';
import { panelOf } from '../rig/panel.ts';
import { until } from '../rig/until.ts';
import type { Seen, Step } from './types.ts';

/** Longer than any of the product's own delays before it takes a client at its word. */
const LINGER_MS = 2500;

export const markOf = (text: string) => /job (\d+)/.exec(text)?.[1];

const seen = (id, { kind, text }): Seen => ({
  session: conversationIdOf(id),
  kind,
  mark: kind === 'question' ? markOf(text) : undefined,
});

/** A dialog that only the client's report told of is over without that report. Here the record alone is to count. */
const takenAsReported = ({ waits }) =>
  waits.some(({ vague }) => vague === 'report') ? { activity: { state: 'waiting', since: 0 } } : {};

/** What `nudge status` lists, and, while a daemon runs, what it has left on record for the voice and the files. */
export function ourLists(home): Record<string, Seen[]> {
  const now = Date.now();
  const status = listWaiting(home.paths, now).flatMap(({ session, wait }) =>
    isBlocking(wait) ? seen(session.id, wait) : [],
  );
  if (!home.daemonPid()) return { status };
  const records = readSessions(home.paths).flatMap((session) =>
    describe(session, takenAsReported(session), now)
      .waits.filter(isBlocking)
      .map((wait) => seen(session.id, wait)),
  );
  return { status, records };
}

export function ourSteps(home): Record<string, Step> {
  return {
    linger: { weight: 1, fits: () => true, take: () => delay(LINGER_MS) },
    'kill-daemon': {
      weight: 1,
      fits: () => home.daemonPid() !== undefined,
      async take() {
        const pid = home.daemonPid();
        process.kill(pid, 'SIGKILL');
        await until(() => home.daemonPid() !== pid);
      },
    },
  };
}

/** The panel is open only for an answer, since an open panel makes the daemon look at the clients more often. */
export async function inPanel<Result>(home, use: (panel) => Promise<Result>): Promise<Result> {
  const panel = await panelOf(home);
  return use(panel).finally(panel.close);
}

import type { Activity } from '../../core/facts.ts';
import type { Origin } from '../../core/session.ts';
import { readJson } from '../../system/files.ts';
import { asObject } from '../../system/json.ts';

const STATES = new Map<unknown, Activity['state']>([
  ['busy', 'working'],
  ['waiting', 'waiting'],
  ['idle', 'idle'],
  ['shell', 'idle'],
]);

/** The client's list of its live sessions. It is undocumented, so it is a hint that may be absent or change shape. */
export function readActivity(sessionId: string, { profile, process }: Origin): Activity | undefined {
  if (!process) return undefined;
  const entry = asObject(readJson(`${profile}/sessions/${process.pid}.json`));
  const state = entry.sessionId === sessionId ? STATES.get(entry.status) : undefined;
  return state && { state, since: Number(entry.statusUpdatedAt ?? entry.updatedAt) || 0 };
}

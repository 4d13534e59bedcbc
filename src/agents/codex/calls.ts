// The model's tool calls in a rollout. No hook tells that an approval was given or refused, but its call comes back.
import { ifReadable } from '../transcripts/file.ts';
import { linesFromEnd } from '../transcripts/lines-from-end.ts';
import { TURN_EDGE, timeIn } from './rollout.ts';

const MAX_SCAN_BYTES = 4 * 1024 * 1024;
const CALL = /"payload":\s*\{"type":\s*"(?:custom_tool|function)_call(_output)?"/;
const CALL_ID = /"call_id":\s*"([^"]*)"/;
/** A script that takes long gives the model its turn back, and runs on with any dialog that it has open. */
const RUNS_ON = 'Script running with cell ID';

interface Call {
  at: number;
  /** Infinity while it runs. */
  endedAt: number;
  isToMcp: boolean;
}

/** The calls of the last turn, newest first. */
function callsOf(path: string): Call[] {
  const calls: Call[] = [];
  const ends = new Map<string | undefined, number>();
  ifReadable(path, (file) => {
    for (const { head, text } of linesFromEnd(file, MAX_SCAN_BYTES)) {
      if (TURN_EDGE.exec(head)?.[1] === 'task_started') return;
      const [isCall, isOutput] = CALL.exec(head) ?? [];
      if (!isCall) continue;
      // A function's id comes after its arguments.
      const id = (CALL_ID.exec(head) ?? CALL_ID.exec(text()))?.[1];
      if (!isOutput)
        calls.push({ at: timeIn(head), endedAt: ends.get(id) ?? Infinity, isToMcp: head.includes('mcp__') });
      else if (!head.includes(RUNS_ON)) ends.set(id, timeIn(head));
    }
  });
  return calls;
}

/**
 * Whether the call that opened a dialog at that time has come back. Any of those that were under way may be the one, so
 * all must have, unless the agent's latest dialog came after one of them: the scripts of a message run one by one.
 */
export function hasCallReturned(path: string, at: number, latestDialogAt: number): boolean {
  const ends = callsOf(path)
    .filter((call) => call.at <= at && call.endedAt >= at)
    .map(({ endedAt }) => endedAt);
  return ends.length > 0 && (ends.every(Number.isFinite) || ends.some((end) => end < latestDialogAt));
}

export const isCallingMcp = (path: string) =>
  callsOf(path).some(({ isToMcp, endedAt }) => isToMcp && endedAt === Infinity);

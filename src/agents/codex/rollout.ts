// What Codex tells only in its transcript. Every read is bounded, and none throws.
import { MAX_LINE_LENGTH } from '../../../matcher/limits.ts';
import { parseRecord, timeOf } from '../../../matcher/transcript/json.ts';
import { fingerprint } from '../../core/fingerprint.ts';
import { asObject, asText, type JsonObject } from '../../system/json.ts';
import { ifReadable, readRange } from '../transcripts/file.ts';
import { linesFromEnd } from '../transcripts/lines-from-end.ts';

/** The first line goes on with the model's instructions, after all that is read here. */
const HEADER_BYTES = 16 * 1024;
/** Little but the next turn is written after a turn's end. */
const TAIL_BYTES = 256 * 1024;
/** A turn's settings are at its start, before all of its tool results. */
const TURN_BYTES = 64 * 1024 * 1024;

export function readHeader(path: string): { originator?: string; version?: string } {
  const start = ifReadable(path, (file) => readRange(file, 0, Math.min(file.size, HEADER_BYTES)).toString('latin1'));
  const [line = ''] = start?.split('\n', 1) ?? [];
  return {
    originator: /"originator":\s*"([^"]*)"/.exec(line)?.[1],
    version: /"cli_version":\s*"([^"]*)"/.exec(line)?.[1],
  };
}

/** `codex queue` came with 0.149.0. The version is the one that began the session, so it errs towards the held Stop. */
export function hasQueue(version = ''): boolean {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major > 0 || minor >= 149;
}

export type Found = JsonObject & { at: number };

/** The payload of the last record whose head passes the test, with its time. */
function findLast(path: string, maxBytes: number, isWanted: (head: string) => boolean): Found | undefined {
  return ifReadable(path, (file) => {
    for (const line of linesFromEnd(file, maxBytes)) {
      const record = line.length <= MAX_LINE_LENGTH && isWanted(line.head) ? parseRecord(line.text()) : undefined;
      if (record) return { ...asObject(record.payload), at: timeOf(record) ?? 0 };
    }
    return undefined;
  });
}

export const timeIn = (head: string) => Date.parse(/"timestamp":\s*"([^"]*)"/.exec(head)?.[1] ?? '');

/** The payloads of the events after that time whose head matches, oldest first. */
export function recordsSince(path: string, since: number, wanted: RegExp): JsonObject[] {
  const found: JsonObject[] = [];
  ifReadable(path, (file) => {
    for (const { head, length, text } of linesFromEnd(file, TURN_BYTES)) {
      const at = timeIn(head);
      // Where the clock has been set back, the times from here on say nothing.
      if (at <= since || at > Date.now()) return;
      if (length <= MAX_LINE_LENGTH && wanted.test(head)) found.unshift(asObject(parseRecord(text())?.payload));
    }
  });
  return found;
}

export const TURN_EDGE = /"payload":\s*\{"type":\s*"(task_started|task_complete|turn_aborted)"/;

/** The last start or end of a turn. Undefined deep inside a long one. */
export function lastTurnEdge(path: string): Found | undefined {
  return findLast(path, TAIL_BYTES, (head) => TURN_EDGE.test(head));
}

export function isPlanning(path: string): boolean {
  const start = findLast(path, TURN_BYTES, (head) => TURN_EDGE.test(head));
  return start?.collaboration_mode_kind === 'plan';
}

/** Whether the running turn has proposed a plan. Its terminal then asks whether to implement that. */
export function hasProposedPlan(path: string): boolean {
  const last = findLast(path, TURN_BYTES, (head) => TURN_EDGE.test(head) || /"item":\s*\{"type":\s*"Plan"/.test(head));
  return last?.type === 'item_completed';
}

/** Whether a subagent that this turn started has yet to end. */
export function hasRunningSubagent(path: string): boolean {
  const found = ifReadable(path, (file) => {
    const ended = new Set<unknown>();
    for (const line of linesFromEnd(file, TURN_BYTES)) {
      if (TURN_EDGE.test(line.head)) break;
      if (line.length > MAX_LINE_LENGTH || !/"type":\s*"SubAgentActivity"/.test(line.head)) continue;
      const { kind, agent_thread_id: thread } = asObject(asObject(parseRecord(line.text())?.payload).item);
      if (kind === 'completed' || kind === 'interrupted') ended.add(thread);
      else if (kind === 'started' && !ended.has(thread)) return true;
    }
    return false;
  });
  return found === true;
}

export function hasResult(path: string, callId: string): boolean {
  const isResult = (head: string) => head.includes('"function_call_output"') && head.includes(`"${callId}"`);
  return findLast(path, TAIL_BYTES, isResult) !== undefined;
}

/**
 * Whether the model's open call gives this file to the patch tool itself, which works in the turn's folder. A patch
 * that goes through the shell works in that command's folder, and its hook is told the turn's all the same.
 */
export function isPatchedDirectly(path: string, file: string): boolean {
  const last = findLast(path, TURN_BYTES, (head) => /"type":\s*"(custom_tool|function)_call(_output)?"/.test(head));
  const input = asText(last?.input) ?? asText(last?.arguments) ?? '';
  if (!input.includes(file)) return false;
  return (
    last?.name === 'apply_patch' || (last?.name === 'exec' && !/tools\b(?!\.apply_patch\()/.test(withoutStrings(input)))
  );
}

const withoutStrings = (script: string) => script.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\\n]*'|`[^`\\$]*`/gs, '');

const lastSettings = (path: string) =>
  findLast(path, TURN_BYTES, (head) => /"type":\s*"(turn_context|thread_settings_applied)"/.test(head));

export function readSettings(path: string): JsonObject {
  const last = lastSettings(path);
  return asObject(last?.thread_settings ?? last);
}

/** Stands for the approval policy, the sandbox and Plan mode together. A hook's `permission_mode` shows none of them. */
export function readMode(path: string): string {
  const { approval_policy: policy, permission_profile: profile, sandbox_policy: sandbox } = readSettings(path);
  return fingerprint(JSON.stringify([policy, profile ?? sandbox, isPlanning(path)]));
}

/** Who decides this turn's approvals. Undefined where that cannot be told for sure. */
export function readReviewer(path: string): 'person' | 'machine' | undefined {
  const last = lastSettings(path);
  if (last?.type !== 'thread_settings_applied') return reviewerIn(last);
  // A change in the middle of a turn may not be in force yet.
  const atStart = reviewerIn(findLast(path, TURN_BYTES, (head) => /"type":\s*"turn_context"/.test(head)));
  return atStart === reviewerIn(asObject(last.thread_settings)) ? atStart : undefined;
}

function reviewerIn(settings: JsonObject | undefined): 'person' | 'machine' | undefined {
  if (!settings) return undefined;
  if ((asText(settings.approvals_reviewer) ?? 'user') === 'user') return 'person';
  // Under this policy Codex passes its reviewer by, and asks the person.
  return settings.approval_policy === 'untrusted' ? undefined : 'machine';
}

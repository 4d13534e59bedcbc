// A thread's history, which can lie in several rollouts. A fork or a rewind starts a file that points into an older one.
import { basename } from 'node:path';
import fastGlob from 'fast-glob';
import { parseRecord } from '../../../matcher/transcript/json.ts';
import { asObject, asText, type JsonObject } from '../../system/json.ts';
import { ifReadable, type OpenFile, readRange } from '../transcripts/file.ts';
import { linesFromEnd } from '../transcripts/lines-from-end.ts';
import { TURN_EDGE } from './rollout.ts';
import { describeChoice } from './wording.ts';

const MAX_META_BYTES = 256 * 1024;
const MAX_SCAN_BYTES = 16 * 1024 * 1024;
const MOST_FILES = 50;
const NOTABLE = /"(?:type|name)":\s*"(UserMessage|request_user_input_async)"/;

/** Oldest first. The name of a file that a rewind started has the thread's id, and then one of its own. */
export function findRollouts(profile: string, id = ''): string[] {
  if (!/^[\w-]+$/.test(id)) return [];
  const options = { cwd: profile, absolute: true, suppressErrors: true };
  const files = fastGlob.sync(`sessions/*/*/*/rollout-*${id}*.jsonl`, options);
  return files.sort((a, b) => basename(a).localeCompare(basename(b)));
}

export function readMeta(path: string): JsonObject {
  const start = ifReadable(path, (file) => readRange(file, 0, Math.min(file.size, MAX_META_BYTES)).toString());
  return asObject(parseRecord(start?.split('\n', 1)[0] ?? '')?.payload);
}

interface Ending {
  message?: string;
  /** A question that the turn asked on the way, and that no message of the person's has followed. */
  posed?: string;
}

/** What the last turn ended on, in the history that ends with the first `size` bytes of that rollout. */
export function readEnding(profile: string, path: string, size = Infinity, files = 1): Ending {
  const ending = ifReadable(path, (file) => lastEnding({ ...file, size: Math.min(file.size, size) }));
  if (ending) return ending;
  const { thread_id: id, end_byte_offset: offset } = asObject(readMeta(path).history_base);
  const base = findRollouts(profile, asText(id)).find((file) => file.endsWith(`${id}.jsonl`));
  return base && files < MOST_FILES ? readEnding(profile, base, Number(offset), files + 1) : {};
}

/** Undefined for a file with no turn. A `/compact` is written as one, but it answers nothing and is passed over. */
function lastEnding(file: OpenFile): Ending | undefined {
  let ending: Ending | undefined;
  for (const { head, text } of linesFromEnd(file, MAX_SCAN_BYTES)) {
    const kind = (TURN_EDGE.exec(head) ?? NOTABLE.exec(head))?.[1];
    const payload = asObject(kind && kind !== 'UserMessage' && parseRecord(text())?.payload);
    if (kind === 'task_started' && !payload.turn_attribution && ending && !ending.message) ending = undefined;
    else if (kind === 'task_complete' && !payload.error) ending = { message: asText(payload.last_agent_message) };
    else if (kind === 'request_user_input_async' && ending)
      return { posed: describeChoice(asObject(parseRecord(asText(payload.arguments) ?? ''))).text };
    else if (kind) return ending ?? {};
  }
  return ending;
}

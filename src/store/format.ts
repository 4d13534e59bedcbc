// The format of a record. It is checked by hand, because the hook cannot afford a schema library.
import type { Nudge } from '../core/nudge.ts';
import { newSession, type Session } from '../core/session.ts';
import { asObject, isObject } from '../system/json.ts';

export const RECORD_VERSION = 2;

export interface SessionRecord {
  version: typeof RECORD_VERSION;
  /** 0 for a record that has never been saved. */
  savedAt: number;
  /** The monotonic clock at `savedAt`, in milliseconds. */
  savedTick?: number;
  /** What we last wrote to the public files. Any difference is someone else's edit. */
  shown?: Nudge;
  /** The public files are part of the way to `shown`, so for now only a new text in them counts as an edit. */
  publishing?: boolean;
  /** While publishing, the earlier texts that the nudge file may still hold. */
  leftover?: string[];
  /** We held the claim to the public files when we wrote `shown`. */
  claimed?: boolean;
  session: Session;
}

export const newRecord = (id: string): SessionRecord => ({
  version: RECORD_VERSION,
  savedAt: 0,
  session: newSession(id),
});

export const isOfLaterVersion = (value: unknown) => Number(asObject(value).version) > RECORD_VERSION;

const areNumbers = (...values: unknown[]) => values.every(Number.isFinite);
const areTexts = (...values: unknown[]) => values.every((value) => typeof value === 'string');
const isListOf = (value: unknown, test: (item: unknown) => boolean) => Array.isArray(value) && value.every(test);

/** Undefined for a damaged record. */
export function parseRecord(id: string, value: unknown): SessionRecord | undefined {
  const { version, savedAt, shown, leftover = [], session } = asObject(value);
  const isWhole = version === RECORD_VERSION && areNumbers(savedAt) && Array.isArray(leftover);
  if (!isWhole || !isObject(shown ?? {}) || !isSession(session)) return undefined;
  return { ...(value as SessionRecord), session: { ...session, id } };
}

function isSession(value: unknown): value is Session {
  const { waits, origin, turn, name, life, lastTurn, reply, marks, history } = asObject(value);
  const { replaced, unanswered, crons, endedCalls, decidedAt, stoppedAt } = asObject(history);
  const { title = { text: '' }, label = '' } = asObject(name);
  const { finished = { preview: '' }, message = { text: '' } } = asObject(lastTurn);
  return (
    [name, life, lastTurn, reply, marks, turn ?? {}, origin === undefined ? {} : asObject(origin).env].every(
      isObject,
    ) &&
    [waits, replaced, unanswered ? [unanswered] : []].every((list) => isListOf(list, isWait)) &&
    isListOf(endedCalls, isObject) &&
    Array.isArray(crons) &&
    areNumbers(decidedAt, stoppedAt) &&
    areTexts(
      asObject(title).text,
      label,
      asObject(origin).project ?? '',
      asObject(finished).preview,
      asObject(message).text,
    )
  );
}

function isWait(value: unknown): boolean {
  const { id, kind, text, written = '', at, phase, reminders } = asObject(value);
  const { since, given, passed, state } = asObject(reminders);
  const hasKind = kind === 'dialog' ? isObject(phase) : ['question', 'ask', 'failure'].includes(String(kind));
  return hasKind && areTexts(id, text, written, state) && areNumbers(at, since, given, passed);
}

// What has happened to a record since it was saved: the clock may have been set back, and the public files edited.
import type { SessionEvent } from '../core/events.ts';
import type { Nudge } from '../core/nudge.ts';
import { reduce } from '../core/reduce.ts';
import type { Session } from '../core/session.ts';
import type { SessionRecord } from './format.ts';
import type { FoundFiles } from './public-files.ts';

const CLOCK_TOLERANCE_MS = 1000;

/** The wall clock, and a monotonic one that all processes share and nobody can set. */
export const readClock = () => ({ savedAt: Date.now(), savedTick: Math.floor(Number(process.hrtime.bigint()) / 1e6) });

type Clock = ReturnType<typeof readClock>;

/** The record's session as it stands at `clock`. */
export function catchUp(record: SessionRecord, found: FoundFiles, clock: Clock): Session {
  const events = [clockEvent(record, clock), editEvent(record, found, writtenAt(record, found, clock))];
  return events.reduce(
    (session, event) => (event && reduce(session, event, clock.savedAt).session) ?? session,
    record.session,
  );
}

/** The record's times move back with the clock, so that new events are still the newest. */
function clockEvent({ savedAt, savedTick = Infinity }: SessionRecord, clock: Clock): SessionEvent | undefined {
  const gap = savedAt - clock.savedAt;
  if (gap < CLOCK_TOLERANCE_MS) return undefined;
  // The clock went back by the visible gap plus the time since the save. After a reboot that time is unknown, and the
  // tolerance stands in for it, so that the event in hand still sorts after all that is on record.
  const sinceSave = clock.savedTick - savedTick;
  return { type: 'clock-set-back', byMs: gap + (sinceSave >= 0 ? sinceSave : CLOCK_TOLERANCE_MS) };
}

/** A nudge file from the future was written before the clock was set back. The record's two clocks tell by how much. */
function writtenAt({ savedAt, savedTick }: SessionRecord, found: FoundFiles, clock: Clock): number {
  const { writtenAt = clock.savedAt } = found;
  if (writtenAt - clock.savedAt < CLOCK_TOLERANCE_MS || savedTick === undefined) return writtenAt;
  return writtenAt - Math.max(0, savedAt + (clock.savedTick - savedTick) - clock.savedAt);
}

function editEvent(record: SessionRecord, found: FoundFiles, writtenAt: number): SessionEvent | undefined {
  const { shown, publishing, leftover } = record;
  const { text } = found;
  if (publishing) {
    const isNew = text && text !== shown?.text && leftover?.includes(text) === false;
    return isNew ? { type: 'files-edited', edits: { text }, writtenAt } : undefined;
  }
  if (text === undefined) return shown && { type: 'files-edited' };
  // A shell empties the file before it writes the text, so an empty one is no edit yet.
  if (text === '') return undefined;
  const edited = <Field extends keyof Nudge>(field: Field) =>
    found[field] === shown?.[field] ? undefined : found[field];
  const edits = {
    text: edited('text'),
    name: edited('name'),
    given: edited('given'),
    sinceSeconds: edited('sinceSeconds'),
  };
  return { type: 'files-edited', edits, writtenAt };
}

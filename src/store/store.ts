// Sessions on disk. `apply` is the only writer.
import type { SessionEvent, Transition } from '../core/events.ts';
import { type Nudge, nudgeOf } from '../core/nudge.ts';
import { reduce } from '../core/reduce.ts';
import type { Session } from '../core/session.ts';
import { earnsReminders, isSilenced } from '../core/wait.ts';
import { errorCode, errorMessage } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { catchUp, readClock } from './catch-up.ts';
import { dropClaim, isOthers, leavesScriptsToHost, readClaim, takeClaim } from './claims.ts';
import { newRecord, RECORD_VERSION, type SessionRecord } from './format.ts';
import { writeLog } from './log.ts';
import { readNoteFile } from './note-file.ts';
import { isBeingWritten } from './note-in-flight.ts';
import { type FoundFiles, listNudgeIds, readPublicFiles, removePublicFiles, writePublicFiles } from './public-files.ts';
import { LOCK_LOST, listRecordIds, type RecordLock, readRecord, removeRecord, withRecordLock } from './record.ts';

const MOST_TRIES = 4;

/** Every id that has a record or a nudge file. Those with both are the likeliest to be waiting, and come first. */
export function listSessionIds(paths: Paths): string[] {
  const [recorded, shown] = [new Set(listRecordIds(paths)), listNudgeIds(paths)];
  return [...new Set([...shown.filter((id) => recorded.has(id)), ...shown, ...recorded])];
}

/** The ids whose record a later version of voice-nudge wrote. They are left alone. */
export const listLaterIds = (paths: Paths) => listRecordIds(paths).filter((id) => readRecord(paths, id).isLater);

/**
 * The public files, unless they are another machine's. With `mayClaim`, a nudge that is nobody's becomes ours before it
 * is taken in. `isTakenDown` means that their absence is another machine's doing, and not the person's.
 */
function findOwnFiles(paths: Paths, id: string, record: SessionRecord | undefined, mayClaim: boolean) {
  let found: FoundFiles;
  try {
    found = readPublicFiles(paths, id);
  } catch {
    found = record?.shown ?? {}; // Files that we may not read have not changed, as far as we can tell.
  }
  const isThere = found.text !== undefined;
  if (!isThere && !record?.shown) return { found };
  let claim = readClaim(paths, id);
  if (!claim && !record && leavesScriptsToHost(paths)) return { found: {} };
  if (!claim && isThere && mayClaim) claim = takeClaim(paths, id, !record?.session.origin);
  if (isOthers(paths, claim)) return { found: {}, isTakenDown: true };
  return { found, isTakenDown: !claim && !isThere && record?.claimed };
}

/** With `lock`, it is loaded to be changed. `ownTexts` may be in the nudge file from after this process lost its lock. */
function load(paths: Paths, id: string, lock?: RecordLock, ownTexts?: string[]) {
  const { record, isMigrated, isLater } = readRecord(paths, id);
  const files: { found: FoundFiles; isTakenDown?: boolean } = isLater
    ? { found: {} }
    : findOwnFiles(paths, id, record, !!lock);
  const { found, isTakenDown } = files;
  const known = record ?? newRecord(id);
  const stored = ownTexts ? { ...known, publishing: true, leftover: [...(known.leftover ?? []), ...ownTexts] } : known;
  const clock = readClock();
  // A script's nudge that another machine has taken is over here. An agent's wait needs only its record.
  const compared = isTakenDown && stored.session.origin ? { ...stored, shown: undefined } : stored;
  return { stored, found, clock, session: catchUp(compared, found, clock), hasRecord: !!record, isMigrated, isLater };
}

type Loaded = ReturnType<typeof load>;

/** The session as it stands, with edits to its public files. Writes nothing. An unknown id gives an empty session. */
export const readSession = (paths: Paths, id: string): Session => load(paths, id).session;

/** As `readSession`, with the age of the record. Undefined for the record of a later version. */
export function readAged(paths: Paths, id: string): { session: Session; unchangedForMs: number } | undefined {
  const { session, stored, clock, isLater } = load(paths, id);
  return isLater ? undefined : { session, unchangedForMs: stored.savedAt && clock.savedAt - stored.savedAt };
}

export function readSessions(paths: Paths): Session[] {
  return listSessionIds(paths)
    .map((id) => readSession(paths, id))
    .filter((session) => session.origin || session.waits.length > 0);
}

/**
 * Stores what an event does to a session: the record and the public files together, under the session's lock. Only the
 * pure `reduce` runs there. `beganAt` is when the event began, and the result's `at` is the time that it was given.
 */
export function apply(paths: Paths, id: string, event: SessionEvent, beganAt = Infinity): Transition & { at: number } {
  const transitionFrom = ({ session, clock, isLater }: Loaded) => {
    if (isLater) throw new Error(`a later version of voice-nudge keeps the record of session ${id}`);
    // A time in the future, from before the clock was set back, would make every later event look late.
    const at = beganAt > clock.savedAt + 1 ? clock.savedAt : beganAt;
    return { ...reduce(session, event, at), at };
  };
  for (let tries = 1; ; tries++) {
    try {
      const { next, found, isSettled } = withRecordLock(paths, id, (lock) => {
        const loaded = load(paths, id, lock);
        const next = transitionFrom(loaded);
        const isSettled = next.session
          ? save(paths, lock, loaded, next.session)
          : remove(paths, lock, id, loaded.found);
        return { next, found: loaded.found, isSettled };
      });
      if (next.session && !isSettled) republish(paths, next.session, found);
      return next;
    } catch (error) {
      const code = errorCode(error);
      if (!code || tries === MOST_TRIES) throw error;
      if (code !== LOCK_LOST && !silenceIfEnded(paths, id, transitionFrom)) throw error;
    }
  }
}

/**
 * Lets an answer through on a full disk, even one with no room for a lock, by deleting the nudge file: a missing one
 * means silence. That also frees room for another try. False when the event would end no wait.
 */
function silenceIfEnded(paths: Paths, id: string, transitionFrom: (loaded: Loaded) => Transition): boolean {
  const loaded = load(paths, id);
  const left = transitionFrom(loaded).session?.waits.filter((wait) => !isSilenced(wait)) ?? [];
  if (loaded.session.waits.filter(earnsReminders).every((wait) => left.some(({ id }) => id === wait.id))) return false;
  // A record marked `publishing` would recreate the nudge files at the next read, so delete it too.
  if (loaded.stored.publishing) removeRecord(paths, id);
  if (isOthers(paths, readClaim(paths, id))) return false;
  removePublicFiles(paths, id);
  return true;
}

/** Finishes a save that lost its lock with `saved` on record and the public files half written. */
function republish(paths: Paths, saved: Session, foundBefore: FoundFiles): void {
  const leftover = [foundBefore.text ?? '', nudgeOf(saved)?.text ?? ''];
  withRecordLock(paths, saved.id, (lock) => {
    const loaded = load(paths, saved.id, lock, leftover);
    const inHand = { ...newRecord(saved.id), session: saved, publishing: true, leftover };
    save(paths, lock, loaded, loaded.hasRecord ? loaded.session : catchUp(inHand, loaded.found, loaded.clock));
  });
}

function remove(paths: Paths, lock: RecordLock, id: string, found: FoundFiles): true {
  lock.check();
  if (!isOthers(paths, readClaim(paths, id))) removePublicFiles(paths, id, found);
  removeRecord(paths, id);
  dropClaim(paths, id);
  return true;
}

/** Removes a name, counter, timestamp or claim that has no nudge file beside it. Returns the name, if there was one. */
export function removeOrphans(paths: Paths, id: string): string | undefined {
  if (isOthers(paths, readClaim(paths, id))) return undefined;
  return withRecordLock(paths, id, () => {
    const found = readPublicFiles(paths, id);
    if (found.text !== undefined) return undefined;
    const name = readNoteFile(`${paths.nudges}/${id}.name`)?.text;
    removePublicFiles(paths, id, found);
    const { record, isLater } = readRecord(paths, id);
    if (!record && !isLater) dropClaim(paths, id);
    return name;
  });
}

/** Throws only while nothing has been written. False when the lock was lost after the first write. */
function save(paths: Paths, lock: RecordLock, loaded: Loaded, session: Session): boolean {
  const { stored, found, clock, isMigrated } = loaded;
  const nudge = nudgeOf(session);
  // A session is claimed from its start, so that no other machine takes a note that is written for it.
  const isNew = session.origin && (isMigrated || !stored.session.origin);
  const needsFiles = nudge || stored.shown || stored.publishing || isNew;
  const claim = needsFiles ? takeClaim(paths, session.id, !session.origin) : undefined;
  const isOurs = !isOthers(paths, claim);
  const shown = isOurs ? nudge : undefined;
  const leftover = found.text && found.text !== shown?.text ? [found.text] : (stored.leftover ?? []);
  const contentOf = (each: SessionRecord) =>
    JSON.stringify([each.session, each.shown, each.publishing, each.leftover, each.claimed]);
  let written = isMigrated ? undefined : contentOf(stored);
  const write = (publishing?: true) => {
    const next = {
      version: RECORD_VERSION,
      ...clock,
      shown,
      publishing,
      leftover: publishing && leftover,
      claimed: shown && claim && true,
      session,
    } as const;
    if (contentOf(next) !== written) lock.write(next);
    written = contentOf(next);
  };
  if (!isOurs || (!stored.publishing && isShowing(found, shown, stored.shown))) {
    write();
    return true;
  }
  // The record first says that it is publishing. Otherwise a kill half-way would look like a person's edit.
  const isRetry = stored.publishing;
  write(true);
  try {
    if (shown) writePublicFiles(paths, session.id, shown, found, isRetry);
    else removePublicFiles(paths, session.id, found);
    write();
  } catch (error) {
    if (errorCode(error) === LOCK_LOST) return false;
    // The reminders need only the record, so public files that cannot be written are logged and no more.
    if (!isRetry) writeLog(paths, { session: session.id, event: 'error', outcome: errorMessage(error) });
  }
  return true;
}

function isShowing(found: FoundFiles, nudge: Nudge | undefined, before: Nudge | undefined): boolean {
  if (isBeingWritten(found)) return JSON.stringify(nudge) === JSON.stringify(before);
  if (!nudge) return !before && found.text === undefined;
  return (
    found.text === nudge.text &&
    (found.name ?? '') === nudge.name &&
    found.given === nudge.given &&
    found.sinceSeconds === nudge.sinceSeconds
  );
}

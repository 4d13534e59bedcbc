// The one-way migration of the first release's records.
import { asList, asObject, isObject, type JsonObject } from '../system/json.ts';
import type { Paths } from '../system/paths.ts';

/** The first release overwrites a record of any other version, so later ones are kept in another folder. */
export const version1Folder = (paths: Paths) => `${paths.local}/sessions`;

/**
 * These stay until their session ends. A hook of the first release that is still held reads its record once more,
 * and without one it would delete the session's nudge.
 */
export function version1Files(paths: Paths, id: string) {
  return { record: `${version1Folder(paths)}/${id}.json`, spare: `${paths.attempts}/.${id}.json` };
}

/** The same record in version 2, still to be checked. Undefined for anything but version 1. */
export function fromVersion1(old: unknown): JsonObject | undefined {
  if (!isObject(old) || old.version !== 1 || !Array.isArray(old.waits)) return undefined;
  const { savedAt, savedTick, shown, publishing, leftover, origin, turn, snoozedUntil } = old;
  const { title, label, startedAt, endedAt, mode, finished, message, crons, decidedAt, stoppedAt, endedCalls } = old;
  const session = {
    origin,
    turn,
    snoozedUntil,
    waits: old.waits.map(asObject).map(migrateWait),
    name: { title, label },
    life: { startedAt, endedAt, mode },
    lastTurn: { finished, message },
    reply: { unsent: old.unsent, takenAt: old.promptedAt, sentAt: old.repliedAt, throughHook: old.hookReplies },
    marks: { typedInWindow: old.promptWindow, banner: old.banner },
    history: { replaced: asList(old.replaced).map(asObject).map(migrateWait), crons, decidedAt, stoppedAt, endedCalls },
  };
  return { version: 2, savedAt, savedTick, shown, publishing, leftover, session };
}

function migrateWait(old: JsonObject): JsonObject {
  const { id, at, text, kind, since, given, passed, slipMs, inSight, postponedAt, retired, call } = old;
  const reminders = { state: retired ?? 'running', since, given, passed, slipMs, inSight, postponedAt };
  const base = { id, at, text, kind, reminders };
  if (kind === 'failure') return base;
  if (kind === 'ask') return { ...base, holderPid: old.holder ?? 0 };
  if (kind === 'question') {
    const source = old.posed ? 'tool' : old.noted ? 'note' : 'message';
    return { ...base, phase: old.staged ? 'staged' : 'settled', source, asked: old.asked, call };
  }
  return {
    ...base,
    kind: typeof kind === 'string' ? 'dialog' : undefined,
    form: kind,
    phase: migratePhase(old),
    call,
    turnId: old.turnId,
    subagent: old.subagent && { id: old.subagent, transcript: old.transcript },
    endIsTold: old.endIsTold === true || kind === 'form',
  };
}

function migratePhase({ holder, unconfirmed, shownAt }: JsonObject): JsonObject {
  if (holder) return { is: 'hidden', holderPid: holder };
  return unconfirmed ? { is: 'unconfirmed', callId: unconfirmed } : { is: 'shown', since: shownAt };
}

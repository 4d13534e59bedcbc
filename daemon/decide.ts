import { withDialogHandedBack } from '../src/answers/record.ts';
import { HOUR, MINUTE } from '../src/core/duration.ts';
import { nextReminderAt } from '../src/reminders/schedule.ts';
import { type ClientFacts, isMidTurn, standingOf } from '../src/reminders/standing.ts';
import { isDialog, type Session, type Wait, withoutWaits, withTitle, withWait } from '../src/store/session.ts';
import { closeTurn, failTurn, interruptTurn } from '../src/store/turn.ts';

export interface Situation {
  facts: ClientFacts;
  schedule: readonly number[];
  now: number;
  /** The end of the snooze of all sessions. */
  snoozedUntil?: number;
  /** The person has switched voice-nudge off for this session. */
  disabled?: boolean;
  /** The id of the wait that is being spoken. It is retired only once its line has ended. */
  speaking?: string;
}

export interface Reminder {
  /** The wait as it is once this reminder has been counted. */
  wait: Wait;
  /** The time that the reminder announces. */
  afterMs: number;
}

export interface Plan {
  /** Undefined when all the session's files should go. */
  session: Session | undefined;
  /** For the decision log. */
  changes: string[];
  due?: Reminder;
  /** When the next reminder that is not yet due will be. */
  dueAt?: number;
  /** Why a reminder that is due is not given. */
  heldBecause?: string;
  /** When to look again, if no file changes first. */
  wakeAt?: number;
  /** The record differs from that of the last review. */
  changed?: boolean;
}

const STALE_AFTER_MS = 2 * HOUR;
/** A reminder this close to its threshold announces the threshold. */
const ON_TIME_MS = MINUTE / 2;
/** The record of an ended session stays this long, to turn away its late hooks. */
const KEEP_ENDED_MS = MINUTE;
const KEEP_SCRIPTED_MS = HOUR;
const KEEP_UNWATCHED_MS = 24 * HOUR;
/** How often the client's own report is read while it can end a wait. */
const WATCH_CLIENT_MS = 250;
/** How often a client's files are read for what no hook tells. */
const WATCH_FILES_MS = 1000;
/** A call that the client has not refused by now is before the person. */
const CONFIRM_AFTER_MS = 2000;

/** What to do about one session now. */
export function decide(stored: Session, situation: Situation): Plan {
  const { facts, now } = situation;
  const { session: told, changes } = withUntold(stored, facts, now);
  const before = stored.waits
    .filter(({ id, holder }) => holder && !facts.held?.includes(id))
    .reduce((session, { id }) => withDialogHandedBack(session, id, now), told);
  if (!facts.alive)
    return { session: undefined, changes: before.waits.length > 0 ? ['cleared: the session has died'] : [] };
  if (isForgotten(before, now)) return { session: undefined, changes: [] };
  if (before.endedAt !== undefined || situation.disabled) {
    return { session: { ...before, waits: [], finished: undefined }, changes: [] };
  }
  const snoozedUntil = Math.max(situation.snoozedUntil ?? 0, before.snoozedUntil ?? 0);

  const plan: Plan = { session: before, changes };
  let session = before;
  const wakeAt = (at: number) => {
    plan.wakeAt = Math.min(plan.wakeAt ?? at, at);
  };
  if (facts.turn === 'running' || facts.awaitsTitle) wakeAt(now + WATCH_FILES_MS);
  for (const wait of before.waits) {
    const standing = standingOf(wait, before, facts, now);
    if (standing.is === 'over') {
      session = withoutWaits(session, ({ id }) => id === wait.id);
      plan.changes.push(`cleared: ${standing.reason}`);
      continue;
    }
    if (wait.retired) continue;
    if (wait.holder || wait.unconfirmed || (facts.activity && isMidTurn(wait, before))) wakeAt(now + WATCH_CLIENT_MS);
    const step = stepOf(wait, { ...situation, snoozedUntil });
    if (step.is === 'changed') {
      session = withWait(session, step.wait);
      plan.changes.push(step.reason);
      if (!step.wait.retired) wakeAt(now);
    } else if (step.is === 'early') {
      wakeAt(step.dueAt);
      plan.dueAt = Math.min(plan.dueAt ?? step.dueAt, step.dueAt);
    } else if (step.is === 'due' && standing.is === 'held') {
      plan.heldBecause = standing.reason;
      wakeAt(now + WATCH_CLIENT_MS);
    } else if (step.is === 'due') {
      plan.due ??= step.reminder;
    }
  }
  return { ...plan, session };
}

/** Takes into the record what the client's files show and no hook has told. */
function withUntold(stored: Session, { turn, title, returned }: ClientFacts, now: number) {
  const isConfirmed = (wait: Wait) =>
    wait.unconfirmed && now - wait.at > CONFIRM_AFTER_MS && !returned?.includes(wait.id);
  const waits = stored.waits.map((wait) => (isConfirmed(wait) ? { ...wait, unconfirmed: undefined } : wait));
  const session = withTitle({ ...stored, waits }, title);
  if (!turn || turn === 'running') return { session, changes: [] };
  // A hook of this turn that ran in the background may have started after its end.
  const at = Math.max(Math.min(turn.at, now), session.decidedAt, session.turn?.at ?? 0);
  if (turn.how === 'failed')
    return { session: failTurn(session, turn.text, at), changes: ['waiting: the turn failed'] };
  if (turn.how === 'completed') return { session: closeTurn(session, at), changes: [] };
  return { session: interruptTurn(session, at), changes: ['cleared: the person interrupted the turn'] };
}

function isForgotten({ origin, endedAt, savedAt, waits }: Session, now: number): boolean {
  if (endedAt !== undefined) return now - endedAt > KEEP_ENDED_MS;
  if (origin?.process || waits.some((wait) => !wait.retired) || savedAt === 0) return false;
  return now - savedAt > (origin ? KEEP_UNWATCHED_MS : KEEP_SCRIPTED_MS);
}

type Step =
  | { is: 'speaking' }
  | { is: 'early'; dueAt: number }
  | { is: 'changed'; wait: Wait; reason: string }
  | { is: 'due'; reminder: Reminder };

function stepOf(wait: Wait, { facts, schedule, now, speaking, snoozedUntil = 0 }: Situation): Step {
  if (wait.id === speaking) return { is: 'speaking' };
  const retire = (reason: string): Step => ({ is: 'changed', wait: { ...wait, retired: 'spent' }, reason });
  const dueAt = nextReminderAt(wait, schedule, snoozedUntil);
  if (dueAt === undefined) return retire('retired: it has had its last reminder');
  // A form has a hook for its answer. Other dialogs look the same, open or approved, unless the client reports.
  if (isDialog(wait) && wait.kind !== 'form' && !wait.endIsTold && !wait.holder && !facts.activity && wait.given > 0) {
    return retire('retired: the client does not report whether the dialog is still open');
  }
  if (now < dueAt) return { is: 'early', dueAt };

  const elapsed = now - wait.since;
  const onSchedule = elapsed - (wait.slipMs ?? 0);
  const reached = Math.max(wait.passed + 1, schedule.filter((threshold) => threshold <= onSchedule).length);
  const latest = schedule[reached - 1] ?? 0;
  const isAskedFor = latest >= STALE_AFTER_MS && onSchedule - latest < STALE_AFTER_MS;
  if (now - Math.max(wait.since, wait.postponedAt ?? 0, snoozedUntil) > STALE_AFTER_MS && !isAskedFor) {
    const reason = 'not spoken: the wait is over two hours old';
    return reached < schedule.length ? { is: 'changed', wait: { ...wait, passed: reached }, reason } : retire(reason);
  }
  // Thresholds that passed under the person's eyes are not used up: the rest of the schedule moves back.
  const passed = wait.inSight ? wait.passed + 1 : reached;
  const threshold = schedule[passed - 1] ?? 0;
  const slipMs = wait.inSight ? elapsed - threshold : wait.slipMs;
  const isOnTime = reached === wait.passed + 1 && elapsed - threshold < ON_TIME_MS;
  const counted = { ...wait, given: wait.given + 1, passed, slipMs, inSight: undefined };
  return { is: 'due', reminder: { wait: counted, afterMs: isOnTime ? threshold : elapsed } };
}

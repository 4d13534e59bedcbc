// Where one wait stands in the schedule of reminders.

import { HOUR, MINUTE } from '../../src/core/duration.ts';
import type { ReminderEvent } from '../../src/core/events.ts';
import { countsOf, nextReminderAt } from '../../src/core/reminders.ts';
import type { WaitView } from '../../src/core/view.ts';
import type { Count } from './types.ts';

const STALE_AFTER_MS = 2 * HOUR;
/** A reminder this close to its threshold announces the threshold, and not the exact time. */
const ON_TIME_MS = MINUTE / 2;

export type Timing =
  | { is: 'early'; dueAt: number }
  /** Thresholds are passed, or the reminders end, with nothing said. */
  | { is: 'silent'; event: ReminderEvent; reason: string }
  | { is: 'due'; event: Count; afterMs: number };

/** Counts the wait's next reminder ahead of its time. */
export function countEarly({ id, reminders }: WaitView): Count {
  return {
    type: 'reminded',
    wait: id,
    from: countsOf(reminders),
    passed: reminders.passed + 1,
    slipMs: reminders.slipMs,
  };
}

export function timingOf(wait: WaitView, schedule: readonly number[], snoozedUntil: number, now: number): Timing {
  const { since, given, passed, slipMs, inSight, postponedAt = 0 } = wait.reminders;
  const about = { wait: wait.id, from: countsOf(wait.reminders) };
  const spend = (reason: string): Timing => ({ is: 'silent', event: { type: 'reminders-spent', ...about }, reason });
  const dueAt = nextReminderAt(wait.reminders, schedule, snoozedUntil);
  if (dueAt === undefined) return spend('retired: it has had its last reminder');
  if (wait.endIsHidden && given > 0)
    return spend('retired: the client does not report whether the dialog is still open');
  if (now < dueAt) return { is: 'early', dueAt };

  const elapsed = now - since;
  const onSchedule = elapsed - (slipMs ?? 0);
  const reached = Math.max(passed + 1, schedule.filter((threshold) => threshold <= onSchedule).length);
  const latest = schedule[reached - 1] ?? 0;
  // A schedule may itself ask for a reminder after more than two hours.
  const isAskedFor = latest >= STALE_AFTER_MS && onSchedule - latest < STALE_AFTER_MS;
  if (now - Math.max(since, postponedAt, snoozedUntil) > STALE_AFTER_MS && !isAskedFor) {
    const reason = 'not spoken: the wait is over two hours old';
    if (reached >= schedule.length) return spend(reason);
    return { is: 'silent', event: { type: 'reminders-skipped', ...about, passed: reached }, reason };
  }
  // Thresholds that passed under the person's eyes are not used up. The rest of the schedule moves back instead.
  const next = inSight ? passed + 1 : reached;
  const threshold = schedule[next - 1] ?? 0;
  const isOnTime = reached === passed + 1 && elapsed - threshold < ON_TIME_MS;
  return {
    is: 'due',
    event: { type: 'reminded', ...about, passed: next, slipMs: inSight ? elapsed - threshold : slipMs },
    afterMs: isOnTime ? threshold : elapsed,
  };
}

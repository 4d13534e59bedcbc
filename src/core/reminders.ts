// Counting reminders. The desk decides when one is given, and these events put that on record.
import type { Change, DeskEvent, ReminderCounts, ReminderEvent } from './events.ts';
import { mapWaits, type Session, withWait } from './session.ts';
import { earnsReminders, isSilenced, type Reminders, withReminders } from './wait.ts';

/** When the next reminder falls due. Undefined after the last. */
export function nextReminderAt(
  reminders: Reminders,
  schedule: readonly number[],
  snoozedUntil = 0,
): number | undefined {
  const { state, since, passed, slipMs = 0 } = reminders;
  const threshold = state === 'running' ? schedule[passed] : undefined;
  return threshold === undefined ? undefined : Math.max(since + slipMs + threshold, snoozedUntil);
}

export const countsOf = ({ given, passed, slipMs, known }: ReminderCounts) => ({ given, passed, slipMs, known });

export function countReminder(session: Session, event: ReminderEvent, at: number): Change {
  const wait = session.waits.find(({ id }) => id === event.wait);
  if (!wait || isSilenced(wait)) return { session, refusal: 'That wait is over.' };
  const { given, passed, known } = wait.reminders;
  if (event.type === 'made-known' && known) return { session, refusal: 'The person knows of it already.' };
  const isOutdated =
    'from' in event && (!earnsReminders(wait) || event.from.given !== given || event.from.passed !== passed);
  if (isOutdated) return { session, refusal: 'Its reminders have moved on.' };
  return { session: withWait(session, withReminders(wait, changeOf(event, wait.reminders, at))) };
}

function changeOf(event: ReminderEvent, { known }: Reminders, at: number): Partial<Reminders> {
  switch (event.type) {
    case 'reminded': {
      const { from, passed, slipMs, isHeard } = event;
      return { given: from.given + 1, passed, slipMs, inSight: undefined, known: isHeard || known };
    }
    case 'reminder-cut-off':
      return { state: 'running', ...countsOf(event.to) };
    case 'reminders-skipped':
      return { passed: event.passed };
    case 'reminders-spent':
      return { state: 'spent' };
    case 'reminder-held':
      return event.why === 'in-sight' ? { inSight: true, known: true } : { postponedAt: at };
    case 'made-known':
      return { known: true };
    case 'welcome-cut-off':
      return { known: undefined };
  }
}

/** Snoozing asks to be reminded, so a wait that has had its last reminder gets one more. */
export function snooze(session: Session, { forMs, thresholds }: DeskEvent & { type: 'snoozed' }, at: number): Session {
  if (forMs <= 0) return { ...session, snoozedUntil: undefined };
  const last = thresholds - 1;
  const revived = mapWaits(session, (wait) => {
    const { state, given } = wait.reminders;
    return state === 'spent'
      ? withReminders(wait, { state: 'running', passed: last, given: Math.min(given, last) })
      : wait;
  });
  return { ...revived, snoozedUntil: at + forMs };
}

export const silence = (session: Session) => mapWaits(session, (wait) => withReminders(wait, { state: 'silenced' }));

// What `nudge why` says of one session.

import { formatDuration } from '../core/duration.ts';
import type { LogEntry } from '../core/log-entry.ts';
import { nextReminderAt } from '../core/reminders.ts';
import type { WaitView } from '../core/view.ts';
import { earnsReminders, type Reminders } from '../core/wait.ts';

const MAX_ENTRIES = 12;

/** "09:14:07", with the date in front unless it is today's. */
export function clockTime(at: number, now: number): string {
  const [day, time] = new Date(at).toLocaleString('sv-SE').split(' ');
  return day === new Date(now).toLocaleDateString('sv-SE') ? `${time}` : `${day} ${time}`;
}

/** The latest entries, a line each. A run of like ones, such as a turn's tool calls, is told once. */
export function tellPast(entries: LogEntry[], now: number): string[] {
  const runs: { entry: LogEntry; count: number }[] = [];
  for (const entry of entries) {
    const last = runs.at(-1);
    const isLike =
      last?.entry.event === entry.event && last.entry.outcome === entry.outcome && last.entry.text === entry.text;
    if (last && isLike) Object.assign(last, { entry, count: last.count + 1 });
    else runs.push({ entry, count: 1 });
  }
  const shown = runs.slice(-MAX_ENTRIES);
  const width = Math.max(0, ...shown.map(({ entry }) => entry.event.length));
  return shown.flatMap(({ entry: { at, event, outcome, rule, matched, text }, count }) => {
    const lead = `  ${clockTime(at, now)}  ${event.padEnd(width)}  `;
    const basis = rule ? ` (rule ${rule}${matched ? `, matched ${JSON.stringify(matched)}` : ''})` : '';
    const line = `${lead}${outcome}${basis}${count > 1 ? `, ${count} times` : ''}`;
    return text ? [line, `${' '.repeat(lead.length)}"${text}"`] : [line];
  });
}

export interface Outlook {
  /** Absent once the session is over. */
  session?: { snoozedUntil?: number; waits: { reminders: Reminders }[] };
  waits: WaitView[];
  schedule: readonly number[];
  isFolderOff: boolean;
  /** The end of the snooze of all sessions. */
  snoozedUntil: number;
  now: number;
}

export function tellNext({ session, waits, schedule, isFolderOff, snoozedUntil, now }: Outlook): string[] {
  const ownSnooze = session?.snoozedUntil ?? 0;
  const lines = waits.flatMap(({ reminders, heldBecause, text }) => {
    const at = nextReminderAt(reminders, schedule, Math.max(snoozedUntil, ownSnooze));
    if (at === undefined) return [];
    const when = at > now ? `at ${clockTime(at, now)}, in ${formatDuration(at - now)}` : 'is due now';
    const hold = heldBecause ? ` It is held while ${heldBecause}.` : '';
    return [`Next: reminder ${reminders.passed + 1} of ${schedule.length} ${when}, for "${text}"${hold}`];
  });
  const spent = waits.filter((wait) => !earnsReminders(wait));
  return [
    ...spent.map(
      ({ reminders, text }) => `Still waiting after ${formatDuration(now - reminders.since)}, for "${text}"`,
    ),
    ...(lines.length > 0 ? lines : [`Next: nothing, because ${whyNothing(session, isFolderOff)}.`]),
    ...(ownSnooze > now ? [`This session is snoozed until ${clockTime(ownSnooze, now)}.`] : []),
  ];
}

function whyNothing(session: Outlook['session'], isFolderOff: boolean): string {
  if (!session) return 'the session is over';
  if (isFolderOff) return '"projects" in config.json switches its folder off';
  if (session.waits.some(({ reminders }) => reminders.state === 'silenced'))
    return 'its nudge was cleared or its file deleted';
  const spent = session.waits.map(({ reminders }) => reminders).filter(({ state }) => state === 'spent');
  if (spent.some(({ known, given }) => given > 0 || !known)) return 'its nudge is retired';
  if (spent.length > 0) return 'you have seen or heard of it already';
  return 'it is not waiting on you';
}

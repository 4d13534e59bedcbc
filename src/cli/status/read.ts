import type { Config } from '../../config/types.ts';
import { formatDuration } from '../../core/duration.ts';
import { daemonStatus } from '../../link/client.ts';
import { newsOfWait } from '../../reminders/news.ts';
import { listWaiting } from '../../reminders/overview.ts';
import { nextReminderAt } from '../../reminders/schedule.ts';
import { sessionName } from '../../store/session.ts';
import type { Paths } from '../../system/paths.ts';
import { readSilence, silenceWarnings } from '../silence-warnings.ts';

export type Reading = Awaited<ReturnType<typeof readStatus>>;
type Entry = Reading['status']['waiting'][number];

const isoTime = (at: number | undefined) => (at ? new Date(at).toISOString() : null);

/** `status` is what `--json` prints. */
export async function readStatus(paths: Paths, config: Config) {
  const daemon = await daemonStatus(paths);
  const now = Date.now();
  const silence = { ...readSilence(paths, config, now), running: daemon !== undefined };
  const waiting = listWaiting(paths, now).map(({ session, wait, standing }) => {
    const snoozedUntil = Math.max(silence.snoozedUntil, session.snoozedUntil ?? 0);
    return {
      session: session.id,
      name: sessionName(session),
      agent: session.origin?.agent ?? null,
      project: session.origin?.project ?? null,
      kind: wait.kind,
      text: newsOfWait(wait).preview,
      since: new Date(wait.since).toISOString(),
      reminders: wait.given,
      nextReminder: isoTime(nextReminderAt(wait, config.schedule, snoozedUntil)),
      heldBecause: standing.is === 'held' ? standing.reason : null,
      snoozedUntil: snoozedUntil > now ? isoTime(snoozedUntil) : null,
    };
  });
  const status = {
    daemon: { running: silence.running, pid: daemon?.pid ?? null },
    muted: silence.muted,
    paused: silence.paused,
    snoozedUntil: isoTime(silence.snoozedUntil),
    quietHours: silence.quietHours ?? null,
    waiting,
  };
  return { status, warnings: silenceWarnings(silence, now), now };
}

export function describeNext({ nextReminder, heldBecause, snoozedUntil }: Entry, { status, now }: Reading): string {
  if (heldBecause) return `quiet while ${heldBecause}`;
  if (status.paused) return 'paused';
  if (nextReminder === null) return 'no more reminders';
  const untilNext = Date.parse(nextReminder) - now;
  if (untilNext > 0) return `${snoozedUntil ? 'snoozed, ' : ''}next reminder in ${formatDuration(untilNext)}`;
  return status.quietHours ? 'reminder after quiet hours' : 'reminder due';
}

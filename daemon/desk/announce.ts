// Makes one announcement: counts its reminders, and gives it to every outlet at once.
import { HOUR, MINUTE, SECOND } from '../../src/core/duration.ts';
import type { SessionView } from '../../src/core/view.ts';
import type { Delivery } from '../../src/link/protocol.ts';
import { errorMessage } from '../../src/system/files.ts';
import type { DeskContext, Outlet, Reminder } from './outlet.ts';
import type { DueReminder, Report } from './types.ts';

export interface Announcer {
  context: DeskContext;
  outlets: Outlet[];
  sessionOf(id: string): SessionView | undefined;
  /** False when the host has refused to count it. */
  count(due: DueReminder): Promise<boolean>;
  report(report: Report): void;
}

/** "5-minute reminder" */
function headingOf(afterMs: number): string {
  if (afterMs >= HOUR && afterMs % HOUR < MINUTE) return `${Math.floor(afterMs / HOUR)}-hour reminder`;
  if (afterMs >= 2 * MINUTE || afterMs === MINUTE) return `${Math.floor(afterMs / MINUTE)}-minute reminder`;
  return `${Math.max(1, Math.floor(afterMs / SECOND))}-second reminder`;
}

/** Resolves when the next one may begin, with the reminders that were counted and what becomes of them. */
export async function announce(announcer: Announcer, due: DueReminder[], cutOff: AbortSignal) {
  const { context, outlets, sessionOf, count, report } = announcer;
  const windows = await Promise.all(due.map(({ session }) => findWindow(context, sessionOf(session))));
  // A reminder is counted as it starts and not as it falls due. A kill can cut one short, but loses and repeats none.
  const accepted = cutOff.aborted ? [] : await Promise.all(due.map(count));
  const counted = due.filter((_each, index) => accepted[index]);
  const [first, ...rest] = counted.flatMap((each): Reminder[] => {
    const [session, window] = [sessionOf(each.session), windows[due.indexOf(each)]];
    const wait = session?.waits.find(({ id }) => id === each.wait.id);
    const { afterMs, isAway, isWelcome } = each;
    const heading = isWelcome ? 'Welcome back' : headingOf(afterMs);
    return session && wait ? [{ session, wait, afterMs, heading, isAway, isWelcome, window }] : [];
  });
  if (!first) return { counted };
  for (const { session, wait, window, heading } of [first, ...rest]) {
    const title = `${session.name || 'nudge'}${window?.colour ? ` (${window.colour})` : ''}: ${heading}`;
    report({ type: 'reminded', session: session.id, news: wait.id, title });
  }
  const outcomes = outlets.map(async (outlet) =>
    outlet.announce?.([first, ...rest], cutOff).catch((error: unknown) => {
      context.log('error', `${outlet.id}: ${errorMessage(error)}`, { session: first.session.id });
    }),
  );
  await Promise.all(outcomes.filter((_each, index) => outlets[index]?.isExclusive));
  return { counted, delivery: Promise.all(outcomes).then((parts): Delivery => Object.assign({}, ...parts)) };
}

async function findWindow({ desktop, log }: DeskContext, session: SessionView | undefined) {
  try {
    return session?.agent && (await desktop.findWindow(session.place));
  } catch (error) {
    log('error', `window: ${errorMessage(error)}`, { session: session?.id });
    return undefined;
  }
}

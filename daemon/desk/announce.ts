// Makes one announcement: counts its reminders, and gives it to every outlet at once.
import { ownWords } from '../../src/config/language.ts';
import { headingOf } from '../../src/core/heading.ts';
import { splitId } from '../../src/core/remote.ts';
import type { SessionView } from '../../src/core/view.ts';
import type { Delivery } from '../../src/link/protocol.ts';
import { errorMessage } from '../../src/system/files.ts';
import { alertTitleOf, type DeskContext, type Outlet, type Reminder } from './outlet.ts';
import type { DueReminder, Report } from './types.ts';

export interface Announcer {
  context: DeskContext;
  outlets: Outlet[];
  sessionOf(id: string): SessionView | undefined;
  /** False when the host has refused to count it. */
  count(due: DueReminder): Promise<boolean>;
  giveBack(due: DueReminder): void;
  report(report: Report): void;
}

/** Once one reminder is counted, its line waits no longer than this for a link that is slow or frozen. */
const STRAGGLE_MS = 250;

/** Resolves when the next one may begin, with the reminders that were counted and what becomes of them. */
export async function announce(announcer: Announcer, due: DueReminder[], cutOff: AbortSignal) {
  const { context, outlets, sessionOf, report } = announcer;
  const windows = await Promise.all(due.map(({ session }) => findWindow(context, sessionOf(session))));
  // A reminder is counted as it starts and not as it falls due. A kill can cut one short, but loses and repeats none.
  const accepted = cutOff.aborted ? [] : await countTogether(announcer, due);
  const counted = due.filter((_each, index) => accepted[index]);
  const [first, ...rest] = counted.flatMap((each): Reminder[] => {
    const [session, window] = [sessionOf(each.session), windows[due.indexOf(each)]];
    const wait = session?.waits.find(({ id }) => id === each.wait.id);
    const { afterMs, isAway, isWelcome } = each;
    return session && wait ? [{ session, wait, afterMs, isAway, isWelcome, window }] : [];
  });
  if (!first) return { counted };
  const words = ownWords(context.config);
  for (const reminder of [first, ...rest]) {
    const { session, wait, window } = reminder;
    const colour = window?.colour ? ` (${words.colours[window.colour]})` : '';
    const title = `${alertTitleOf(session)}${colour}: ${headingOf(reminder, words)}`;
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

/** Whether each was counted in time for the line. A later count is taken back, and gets a line of its own. */
async function countTogether({ count, giveBack }: Announcer, due: DueReminder[]): Promise<boolean[]> {
  let startClock = () => {};
  const deadline = new Promise<'late'>((resolve) => {
    startClock = () => void setTimeout(resolve, STRAGGLE_MS, 'late');
  });
  return Promise.all(
    due.map(async (each) => {
      const counting = count(each);
      const isRemote = splitId(each.session).link !== undefined;
      const outcome = await (isRemote ? Promise.race([counting, deadline]) : counting);
      if (outcome === 'late') void counting.then((isCounted) => isCounted && giveBack(each));
      else if (outcome) startClock();
      return outcome === true;
    }),
  );
}

async function findWindow({ desktop, log }: DeskContext, session: SessionView | undefined) {
  try {
    return session?.agent && (await desktop.findWindow(session.place));
  } catch (error) {
    log('error', `window: ${errorMessage(error)}`, { session: session?.id });
    return undefined;
  }
}

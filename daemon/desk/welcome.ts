// Tells a person who has come back, once, of the waits that they have not heard of.
import { isBlocking } from '../../src/core/describe.ts';
import { MINUTE, SECOND } from '../../src/core/duration.ts';
import { nextReminderAt } from '../../src/core/reminders.ts';
import { type SessionView, scheduleOf, type WaitView } from '../../src/core/view.ts';
import { earnsReminders } from '../../src/core/wait.ts';
import { isAtDesk, respond, whereabouts } from './attention.ts';
import type { DueReminder, Order, Situation } from './types.ts';

export interface WelcomeTold {
  /** When to look for the person again. */
  lookAt: number;
}

const WATCH_MS = 3 * SECOND;
/** Nobody comes back to a machine with no desktop, but its tmux session may yet be attached from one. */
const WATCH_FROM_AFAR_MS = MINUTE;
/** A reminder that is this near tells of its wait soon enough. */
const NEAR_MS = 30 * SECOND;

/** With `isVoiceTaken`, a line is being spoken or is about to be. */
export function planWelcome(situation: Situation, before: WelcomeTold, isVoiceTaken: boolean) {
  const { sessions, reports, silences, now } = situation;
  const orders: Order[] = [];
  const owed = sessions.flatMap((session) => {
    const [wait, ...others] = session.waits.filter((each) => isUnheard(each, session, situation));
    const snoozedUntil = Math.max(session.snoozedUntil ?? 0, silences.snoozedUntil);
    if (wait && snoozedUntil > now) orders.push({ do: 'wake', at: snoozedUntil });
    return wait && snoozedUntil <= now ? [{ session: session.id, wait, others }] : [];
  });
  if (owed.length === 0 || silences.paused || isVoiceTaken) return { orders, told: { lookAt: 0 } };

  const seen = new Map(reports.flatMap((each) => (each.type === 'return' ? [[each.session, each.circumstances]] : [])));
  // A time far ahead is from before the clock was set back.
  if (seen.size === 0 && (now >= before.lookAt || before.lookAt > now + WATCH_FROM_AFAR_MS)) {
    orders.push(...owed.map(({ session }): Order => ({ do: 'look', for: 'return', session })));
    return { orders, told: before };
  }
  const spoken = owed.flatMap(({ session, wait, others }): DueReminder[] => {
    const found = seen.get(session);
    if (!found || !isAtDesk(found.presence, found.idleAfterMs)) return [];
    const events = [wait, ...others].map(({ id }) => ({ type: 'made-known', wait: id }) as const);
    if (whereabouts(found.presence, found.idleAfterMs) === 'looking') {
      const note = 'no welcome: the person is looking at the session';
      for (const event of events)
        orders.push({ do: 'send', session, command: { do: 'record', event }, busy: event.wait, note });
    }
    const welcome = { session, wait, events, afterMs: now - wait.reminders.since, isAway: false, isWelcome: true };
    return respond('reminder', found).do === 'speak' ? [welcome] : [];
  });
  // A session that the look did not cover would get a greeting of its own, so all wait for the next look.
  if (spoken.length > 0 && owed.every(({ session }) => seen.has(session)))
    orders.push({ do: 'announce', reminders: spoken.sort((a, b) => b.afterMs - a.afterMs) });
  const isNear = [...seen.values()].some(({ presence }) => presence.hasDesktop);
  const lookAt = seen.size === 0 ? before.lookAt : now + (isNear ? WATCH_MS : WATCH_FROM_AFAR_MS);
  orders.push({ do: 'wake', at: lookAt });
  return { orders, told: { lookAt } };
}

/** Its reminders so far went to an empty room, or were passed over because it was too old. */
function isUnheard(wait: WaitView, session: SessionView, { config, isBusy, now }: Situation): boolean {
  const { known, passed } = wait.reminders;
  if (known || !isBlocking(wait) || wait.heldBecause || isBusy(session.id, wait.id)) return false;
  const nextAt = nextReminderAt(wait.reminders, scheduleOf(session, config)) ?? Infinity;
  return (passed > 0 || !earnsReminders(wait)) && nextAt - now > NEAR_MS;
}

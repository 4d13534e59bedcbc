import { isMuted } from '../src/config/mute.ts';
import type { Place } from '../src/core/place.ts';
import type { SessionWindow, SpeechResult } from '../src/desktop/types.ts';
import type { Delivery } from '../src/link/protocol.ts';
import { isPushConfigured, sendPush } from '../src/push/index.ts';
import { newsOfWait } from '../src/reminders/news.ts';
import { type Session, sessionName } from '../src/store/session.ts';
import { errorMessage } from '../src/system/files.ts';
import type { Alerts } from './alerts.ts';
import type { Context } from './context.ts';
import type { Reminder } from './decide.ts';
import { reminderTitle, spokenLine } from './outlets/line.ts';
import type { Tray } from './outlets/tray/tray.ts';

/** One session's share of an announcement. */
export interface Item {
  session: Session;
  reminder: Reminder;
  place: Place;
  window?: SessionWindow;
  /** Set when the reminder also goes to the phone. It ends the retries. */
  push?: AbortSignal;
}

/** Where a reminder is seen. */
export interface Surfaces {
  alerts: Alerts;
  tray: Tray;
}

export interface Delivering {
  /** The voice is free again. */
  spoken: Promise<unknown>;
  done: Promise<Delivery[]>;
}

/** Shakes, flashes, speaks, notifies and pushes, side by side. A channel that fails is logged and stops no other. */
export function deliver(
  context: Context,
  surfaces: Surfaces,
  items: [Item, ...Item[]],
  signal: AbortSignal,
): Delivering {
  const { desktop, config, paths, log } = context;
  const parts = items.map(({ session, reminder: { afterMs, wait }, window }) => {
    return { afterMs, session: sessionName(session), colour: window?.colour, text: newsOfWait(wait).preview };
  });
  const line = spokenLine(parts, config.name);
  const muted = isMuted(paths);
  for (const { session, reminder } of items) {
    const outcome = `reminder ${reminder.wait.given} of ${config.schedule.length}${muted ? ', muted' : ''}`;
    log('reminder', outcome, {
      session: session.id,
      text: items.length > 1 ? `${newsOfWait(reminder.wait).preview} (with others)` : line,
    });
  }
  const shown = items.map((item) => show(context, surfaces, item));
  const speaking: Promise<SpeechResult> = muted
    ? Promise.resolve({ failures: [] })
    : desktop.speak(line, config.speech, items[0].place, signal);
  for (const item of items) context.attempt('push', () => push(context, item), item.session.id);

  const spoken = speaking.then((speech) => {
    const outcome = speech.engine ? `spoken with ${speech.engine}` : signal.aborted ? 'cut off' : 'not heard';
    for (const { session } of items) {
      for (const failure of speech.failures) log('error', `speech: ${failure}`, { session: session.id });
      if (!muted) log('speech', outcome, { session: session.id });
    }
    return speech;
  });
  const done = Promise.all(shown.map(async (seen) => ({ line, muted, speech: await spoken, ...(await seen) })));
  return { spoken, done };
}

async function show({ log }: Context, { alerts, tray }: Surfaces, { session, reminder, window, place }: Item) {
  const failureOf = (channel: string, work: Promise<unknown> | undefined) =>
    work?.then(
      () => undefined,
      (error: unknown) => {
        log('error', `${channel}: ${errorMessage(error)}`, { session: session.id });
        return errorMessage(error);
      },
    );
  const colour = window?.colour;
  const title = `${sessionName(session) || 'nudge'}${colour ? ` (${colour})` : ''}: ${reminderTitle(reminder.afterMs)}`;
  if (window) tray.flash(window, place);
  const [windowFailure, noticeFailure] = await Promise.all([
    failureOf('shake', window?.shake()),
    failureOf('notification', alerts.present(session, newsOfWait(reminder.wait), title)),
  ]);
  return { windowFound: window !== undefined, colour, windowFailure, noticeFailure };
}

async function push({ config, log }: Context, { session, reminder, push: signal }: Item): Promise<void> {
  if (!signal || !isPushConfigured(config.push)) return;
  const { label, preview: text } = newsOfWait(reminder.wait);
  const message = { session: session.id, name: sessionName(session), label, text, waitingMs: reminder.afterMs };
  const failures = await sendPush(config.push, message, signal);
  for (const failure of failures) log('error', `push: ${failure}`, { session: session.id });
  if (failures.length === 0 && !signal.aborted) log('push', 'sent', { session: session.id });
}

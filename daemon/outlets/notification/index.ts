import { EventEmitter, once } from 'node:events';
import { ownWords } from '../../../src/config/language.ts';
import { sessionSettings } from '../../../src/config/session-settings.ts';
import type { Answer } from '../../../src/core/answers.ts';
import { labelOf, textIn } from '../../../src/core/news.ts';
import type { Place } from '../../../src/core/place.ts';
import type { Prompt, SessionView } from '../../../src/core/view.ts';
import { errorMessage } from '../../../src/system/files.ts';
import {
  type Alert,
  alertsOn,
  alertTitleOf,
  type Board,
  type Desk,
  type DeskContext,
  type Outlet,
} from '../../desk/outlet.ts';
import { buttonsFor } from './buttons.ts';

/** How long a reminder's alert may take to find its surface. */
const SURFACE_MS = 10_000;
/** A reply that was queued longer ago than this was told of by an earlier daemon. */
const FRESH_MS = 60_000;

const answerable = ({ prompt }: Alert) => (prompt?.route?.via === 'none' ? undefined : prompt);

/** A notification is posted again when any of this changes, so that no button outlives its prompt. */
const versionOf = (alert: Alert) => `${alert.news.id} ${alert.showing} ${answerable(alert)?.id}`;

/** The desktop's notifications: one for each session's alert, and one for a reply that its client has queued. */
export function notification(desk: Desk, context: DeskContext, openPanel: (place: Place) => Promise<void>): Outlet {
  const { desktop, paths, attempt, log } = context;
  const posted = new Map<string, string>();
  const queued = new Set<string>();
  /** Tells, by session, how the posting of each newly shown alert went. */
  const outcomes = new EventEmitter().setMaxListeners(0);
  let showings = new Map<string, number>();

  const screenWords = () => ownWords(context.config).screen;

  function buttonsOf({ id, host, place }: SessionView, prompt: Prompt) {
    const open = () => attempt('panel', () => openPanel(place), id);
    const { labels, buttons, place: placeWords } = screenWords();
    const complain = (error: unknown) =>
      desktop.notify(
        { key: `${id} unsent`, title: labels.notDelivered, body: errorMessage(error), onClick: open, buttons },
        place,
      );
    const give = (answer: Answer) =>
      attempt('answer', () => desk.act(id, { do: 'answer', prompt: prompt.id, answer }).catch(complain), id);
    return buttonsFor(prompt, { home: paths.home, host }, placeWords, { give, openPanel: open });
  }

  /** Resolves with the cause of a failure. */
  async function post(alert: Alert): Promise<string | undefined> {
    const { session, news, title = alertTitleOf(session) } = alert;
    const { id, place } = session;
    const { sound, icon, timeoutMs } = sessionSettings(context.config, paths, place.env);
    const onClick = () => attempt('jump', () => desktop.jump(desk.board().sessions.get(id)?.place ?? place), id);
    const prompt = answerable(alert);
    const words = ownWords(context.config);
    const told = { label: labelOf(news, words), body: textIn(words, news), buttons: words.screen.buttons };
    const notice = { key: id, title, ...told, sound, icon, timeoutMs, onClick };
    const failure = await desktop
      .notify({ ...notice, ...(prompt && buttonsOf(session, prompt)) }, place)
      .then(() => undefined, errorMessage);
    if (failure) log('error', `${alert.title ? 'notification' : 'alert'}: ${failure}`, { session: id });
    return failure;
  }

  function showAlerts(board: Board): void {
    const wanted = alertsOn(board, 'notification');
    for (const id of posted.keys()) {
      if (!wanted.has(id) && posted.delete(id)) attempt('alert', () => desktop.withdraw(id), id);
    }
    for (const alert of board.alerts) {
      const { id } = alert.session;
      const isDue = wanted.has(id) && posted.get(id) !== versionOf(alert);
      if (isDue) posted.set(id, versionOf(alert));
      const outcome = isDue ? post(alert) : undefined;
      if (showings.get(id) !== alert.showing) outcomes.emit(`shown ${id}`, outcome);
    }
    showings = new Map(board.alerts.map(({ session, showing }) => [session.id, showing]));
  }

  function showQueued({ sessions, kept }: Board): void {
    const waiting = new Map(kept.filter(({ fate }) => fate === 'queued').map((words) => [words.session, words]));
    for (const id of queued) {
      if (!waiting.has(id) && queued.delete(id)) attempt('answer', () => desktop.withdraw(`${id} unsent`), id);
    }
    for (const [id, { at, reason }] of waiting) {
      const place = sessions.get(id)?.place;
      if (!place || queued.has(id) || Date.now() - at > FRESH_MS) continue;
      queued.add(id);
      const notice = { key: `${id} unsent`, title: screenWords().labels.replyQueued, body: reason };
      attempt('answer', () => desktop.notify(notice, place), id);
    }
  }

  return {
    id: 'notification',
    show(board) {
      showAlerts(board);
      showQueued(board);
    },
    async announce([{ session }]) {
      const shown = once(outcomes, `shown ${session.id}`, { signal: AbortSignal.timeout(SURFACE_MS) });
      const [outcome] = await shown.catch(() => []);
      return { noticeFailure: await outcome };
    },
    async close() {
      await Promise.all([...posted.keys()].map((id) => desktop.withdraw(id)));
    },
  };
}

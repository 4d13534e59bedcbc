import { ownWords } from '../../src/config/language.ts';
import { captionOf } from '../../src/core/naming/identity.ts';
import { findNews, labelOf, textIn } from '../../src/core/news.ts';
import { isPushConfigured, sendPush } from '../../src/push/index.ts';
import type { DeskContext, Outlet, Reminder } from '../desk/outlet.ts';

/** Sends a reminder to the phone of a person who is away. Its retries end with the wait, or at the next reminder. */
export function push(context: DeskContext): Outlet {
  const sending = new Map<string, { wait: string; stop: AbortController }>();

  function stopFor(id: string): void {
    sending.get(id)?.stop.abort();
    sending.delete(id);
  }

  async function send({ session, wait, afterMs, isAway }: Reminder): Promise<void> {
    const { id, name, title, folder } = session;
    const { config, log } = context;
    stopFor(id);
    if (!isAway || !isPushConfigured(config.push)) return;
    const stop = new AbortController();
    sending.set(id, { wait: wait.id, stop });
    const whole = { title, project: folder, caption: captionOf(session) };
    const words = ownWords(config);
    const told = { label: labelOf(wait, words), text: textIn(words, wait), language: config.language };
    const message = { session: id, name, whole, ...told, waitingMs: afterMs };
    const failures = await sendPush(config.push, message, stop.signal);
    for (const failure of failures) log('error', `push: ${failure}`, { session: id });
    if (failures.length === 0 && !stop.signal.aborted) log('push', 'sent', { session: id });
  }

  return {
    id: 'push',
    show({ sessions }) {
      for (const [id, { wait }] of sending) if (!findNews(sessions.get(id), wait)) stopFor(id);
    },
    async announce(announcement) {
      await Promise.all(announcement.map(send));
      return {};
    },
  };
}

import type { SessionView } from '../../src/core/view.ts';
import { errorMessage } from '../../src/system/files.ts';
import type { Desk, DeskContext, Outlet, Reminder } from '../desk/outlet.ts';

/** Later than this after the person has typed, they may be in another window. */
const FRESH_MS = 1000;

/** Shakes a reminded session's window. To tell apart windows that look the same, it notes the one that was typed in. */
export function sessionWindow(desk: Desk, { desktop, log, attempt }: DeskContext): Outlet {
  let typed = new Map<string, number | undefined>();

  async function noteFrontWindow({ id, place }: SessionView) {
    const typedInWindow = await desktop.frontWindow(place);
    if (typedInWindow && desk.board().sessions.has(id))
      await desk.act(id, { do: 'record', event: { type: 'marked', marks: { typedInWindow } } });
  }

  async function shake({ session, window }: Reminder) {
    const windowFailure = await window?.shake().then(() => undefined, errorMessage);
    if (windowFailure) log('error', `shake: ${windowFailure}`, { session: session.id });
    return { windowFound: window !== undefined, colour: window?.colour, windowFailure };
  }

  return {
    id: 'window',
    show({ sessions }) {
      // Another machine must not learn of this one's windows, or set off a look at them.
      const since = Date.now() - FRESH_MS;
      const fresh = [...sessions.values()].filter(({ typedAt = 0, host }) => typedAt >= since && host === undefined);
      for (const session of fresh) {
        const { id, typedAt } = session;
        if (typedAt !== typed.get(id)) attempt('front window', () => noteFrontWindow(session), id);
      }
      typed = new Map(fresh.map(({ id, typedAt }) => [id, typedAt]));
    },
    announce: async (announcement) => (await Promise.all(announcement.map(shake)))[0] ?? {},
  };
}

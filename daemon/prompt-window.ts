import { updateSession } from '../src/store/store.ts';
import type { Context } from './context.ts';
import type { Sessions } from './host/sessions.ts';
import type { Places } from './places.ts';

/** Later than this after a prompt, the person may be in another window. */
const FRESH_MS = 1000;
/** A prompt this soon after a reply from the panel was not typed in the session's window. */
const REPLY_MS = 15_000;

/** Notes which window is in front as a person sends a prompt. It tells apart windows that look the same. */
export function trackPromptWindows({ paths, desktop, attempt }: Context, sessions: Sessions, places: Places): void {
  const seen = new Map<string, number>();
  sessions.onReviewed((id, { session }) => {
    const turn = session?.turn;
    if (!turn) seen.delete(id);
    if (!session || turn?.by !== 'person' || seen.get(id) === turn.at || Date.now() - turn.at > FRESH_MS) return;
    seen.set(id, turn.at);
    if (turn.at - (session.repliedAt ?? 0) < REPLY_MS) return;
    const note = async () => {
      const promptWindow = await desktop.frontWindow(places.of(session));
      if (promptWindow) updateSession(paths, id, (now) => (now.origin ? { ...now, promptWindow } : now));
    };
    attempt('front window', note, id);
  });
}

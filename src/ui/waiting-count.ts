// Shared by the page and the tray, so that the two show one number.
import type { PanelState } from './panel-protocol.ts';

/** Prompts that need an answer, and sessions that wait with no prompt here. */
export function waitingCount({ prompts, sessions }: Pick<PanelState, 'prompts' | 'sessions'>): number {
  const asking = prompts.filter(({ request }) => !(request.kind === 'message' && request.finished));
  const others = sessions.filter(
    ({ id, state }) => (state === 'waiting' || state === 'failed') && !asking.some(({ session }) => session === id),
  );
  return asking.length + others.length;
}

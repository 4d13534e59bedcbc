// What stands in the way of an answer, where the daemon finds that out only for an open panel, or not at all.

import { AGENTS } from '../../agents/index.ts';
import { ownInputOf } from '../../agents/kits.ts';
import { loadConfig } from '../../config/load.ts';
import { kindOf } from '../../core/wait.ts';
import type { Waiter } from '../../link/protocol.ts';
import { readSession } from '../../store/store.ts';
import type { Paths } from '../../system/paths.ts';

const OVER_SSH =
  'Over SSH, a dialog can be answered from here only if a panel was open when it began. ' +
  'Set `alerts.terminal` to false to answer the next ones here, in place of having your terminal notify you.';

/** Why a dialog has no prompt, where the person can do something about that. */
export function whyOwnWindow(paths: Paths, { session, about, prompt }: Waiter): string | undefined {
  if (prompt) return undefined;
  const { origin, waits } = readSession(paths, session);
  const isDialog = waits.some((wait) => wait.id === about && ['permission', 'choice', 'plan'].includes(kindOf(wait)));
  const notifies = AGENTS.some(({ id, sendToTerminal }) => id === origin?.agent && sendToTerminal);
  const { terminal, immediate } = loadConfig(paths).config.alerts;
  return isDialog && notifies && origin?.env?.SSH_CONNECTION && terminal && immediate ? OVER_SSH : undefined;
}

/** The waiter with no route, if something such as a draft is in the way of its session's own input. */
export async function withObstacle(paths: Paths, waiter: Waiter): Promise<Waiter> {
  const { prompt } = waiter;
  if (prompt?.route?.via !== 'input') return waiter;
  const session = readSession(paths, waiter.session);
  const note = await ownInputOf(session)?.obstacle?.(session, process.env);
  return note ? { ...waiter, prompt: { ...prompt, route: { via: 'none', note } } } : waiter;
}

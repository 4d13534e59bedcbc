// What stands in the way of an answer, where the daemon finds that out only for an open panel.

import { ownInputOf } from '../../agents/kits.ts';
import { splitId } from '../../core/remote.ts';
import type { Waiter } from '../../link/protocol.ts';
import { readSession } from '../../store/store.ts';
import type { Paths } from '../../system/paths.ts';

/** The waiter with no route, if something such as a draft is in the way of its session's own input. */
export async function withObstacle(paths: Paths, waiter: Waiter): Promise<Waiter> {
  const { prompt } = waiter;
  if (prompt?.route?.via !== 'input' || splitId(waiter.session).link) return waiter;
  const session = readSession(paths, waiter.session);
  const note = await ownInputOf(session)?.obstacle?.(session, process.env);
  return note ? { ...waiter, prompt: { ...prompt, route: { via: 'none', note } } } : waiter;
}

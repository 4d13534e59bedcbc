import type { HookConfig } from '../src/config/hook-config.ts';
import { isPaused } from '../src/config/pause.ts';
import { latestNews } from '../src/reminders/news.ts';
import { type Session, sessionName } from '../src/store/session.ts';
import { terminalNotification } from '../src/terminal/notification-sequence.ts';
import type { HookCall } from './handle.ts';

/** Over SSH the daemon's desktop is not the person's, so their terminal is asked to notify them. */
export function sequenceOverSsh(
  session: Session,
  { alerts }: HookConfig,
  { env, paths, startedAt }: HookCall,
): string | undefined {
  if (!env.SSH_CONNECTION || !alerts.terminal || !alerts.immediate) return undefined;
  const news = latestNews(session);
  // A question that is asked again keeps its clock, and has been told.
  const isNew = news?.at === startedAt && !session.waits.some((wait) => wait.id === news.id && wait.since < startedAt);
  if (!news || !isNew || isPaused(paths)) return undefined;
  return terminalNotification(env, `${sessionName(session)}: ${news.label}`, news.preview);
}

import { existsSync } from 'node:fs';
import type { HookConfig } from '../src/config/hook-config.ts';
import { isPaused } from '../src/config/pause.ts';
import { describe } from '../src/core/describe.ts';
import { captionOf, identityOf } from '../src/core/naming/identity.ts';
import { labelOf, latestNews } from '../src/core/news.ts';
import type { Session } from '../src/core/session.ts';
import type { Paths } from '../src/system/paths.ts';
import { terminalNotification } from '../src/terminal/notification-sequence.ts';
import type { HookCall } from './handle.ts';

/** A terminal's heading is short, and must have room for the project and the label too. */
const MAX_TITLE_LENGTH = 70;

/** A desk on another machine tells the person instead. */
const isLinked = (paths: Paths) => existsSync(paths.linkedFile) && !existsSync(paths.stoppedFile);

/** Over SSH the daemon's desktop is not the person's, so their terminal is asked to tell of the event that began `at`. */
export function sequenceOverSsh(session: Session, at: number, { alerts }: HookConfig, { env, paths }: HookCall) {
  if (!env.SSH_CONNECTION || !alerts.terminal || !alerts.immediate) return undefined;
  const described = describe(session, {}, at);
  const news = latestNews(described);
  // A question that is asked again keeps its clock, and the person has been told of it already.
  const isRepeat = described.waits.some(({ id, reminders }) => id === news?.id && reminders.since < at);
  if (news?.at !== at || isRepeat || isPaused(paths) || isLinked(paths)) return undefined;
  return terminalNotification(env, `${captionOf(identityOf(session), MAX_TITLE_LENGTH)}: ${labelOf(news)}`, news.text);
}

import { isPaused, snoozedUntil } from '../../config/pause.ts';
import { formatDuration } from '../../core/duration.ts';
import { listBlocked } from '../../reminders/overview.ts';
import { sessionName } from '../../store/session.ts';
import type { Paths } from '../../system/paths.ts';

const MAX_NAME_CHARACTERS = 20;

/** "shop 12m +2": who has waited longest, for how long, and how many more wait. */
export function shortStatus(paths: Paths, now: number): string {
  const [first, ...others] = listBlocked(paths, now);
  if (!first) return '';
  const { session, wait } = first;
  const isSnoozed = Math.max(snoozedUntil(paths), session.snoozedUntil ?? 0) > now;
  return [
    inert(sessionName(session)) || 'session',
    formatDuration(now - wait.since),
    others.length > 0 && `+${others.length}`,
    isPaused(paths) ? 'paused' : isSnoozed && 'snoozed',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Keeps only what means nothing to tmux, a shell's prompt or a bar's markup. */
function inert(name: string): string {
  const plain = name.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, ' ').trim();
  return [...plain].slice(0, MAX_NAME_CHARACTERS).join('').trim();
}

import { isPaused, snoozedUntil } from '../../config/pause.ts';
import { formatDuration } from '../../core/duration.ts';
import type { Paths } from '../../system/paths.ts';
import { listBlocked } from '../overview.ts';

const MAX_NAME_CHARACTERS = 20;

/** "shop 12m +2": who is first in line, how long it has waited, and how many more sessions wait. */
export function shortStatus(paths: Paths, now: number): string {
  const [first, ...others] = listBlocked(paths, now);
  if (!first) return '';
  const { session, wait } = first;
  const isSnoozed = Math.max(snoozedUntil(paths), session.snoozedUntil ?? 0) > now;
  return [
    inert(session.name) || 'session',
    formatDuration(now - wait.reminders.since),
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

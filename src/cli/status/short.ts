import { isPaused, snoozedUntil } from '../../config/pause.ts';
import { formatDuration } from '../../core/duration.ts';
import { identityOf } from '../../core/naming/identity.ts';
import { abbreviate, cutTo } from '../../core/naming/shorten.ts';
import type { Paths } from '../../system/paths.ts';
import { blockedIn, describeAll } from '../overview.ts';

const MAX_NAME_CHARACTERS = 20;

/** "shop 12m +2": who is first in line, how long it has waited, and how many more sessions wait. */
export function shortStatus(paths: Paths, now: number): string {
  const described = describeAll(paths, now);
  const [first, ...others] = blockedIn(described);
  if (!first) return '';
  const { record, session, wait } = first;
  const { title, titleIs } = identityOf(record);
  const titles = described.map((each) => inert(identityOf(each.record).title));
  const name = titleIs === 'title' ? abbreviate(inert(title), titles, MAX_NAME_CHARACTERS) : inert(title);
  const isSnoozed = Math.max(snoozedUntil(paths), session.snoozedUntil ?? 0) > now;
  return [
    cutTo(name, MAX_NAME_CHARACTERS) || 'session',
    formatDuration(now - wait.reminders.since),
    others.length > 0 && `+${others.length}`,
    isPaused(paths) ? 'paused' : isSnoozed && 'snoozed',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Keeps only what means nothing to tmux, a shell's prompt or a bar's markup. */
const inert = (name: string) => name.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, ' ').trim();

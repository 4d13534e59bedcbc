import { isPaused, snoozedUntil } from '../../config/pause.ts';
import { formatDuration } from '../../core/duration.ts';
import { abbreviate, cutTo } from '../../core/naming/shorten.ts';
import { linkTrouble } from '../../core/remote.ts';
import type { Paths } from '../../system/paths.ts';
import { blockedIn, describeAll, identityIn, type Listed, withRemote } from '../overview.ts';
import type { KnownRemotes } from '../remotes.ts';

const MAX_NAME_CHARACTERS = 20;

export function shortStatus(paths: Paths, remotes: KnownRemotes, now: number): string {
  const waiting = whoWaits(paths, withRemote(describeAll(paths, now), remotes), now);
  return [waiting, linkTrouble(remotes.links)].filter(Boolean).join(', ');
}

/** "box/shop 12m +2": who is first in line, how long it has waited, and how many more sessions wait. */
function whoWaits(paths: Paths, described: Listed[], now: number): string {
  const [first, ...others] = blockedIn(described);
  if (!first) return '';
  const { session, wait } = first;
  const { host, title, titleIs } = identityIn(first);
  const titles = described.map((each) => inert(identityIn(each).title));
  const name = titleIs === 'title' ? abbreviate(inert(title), titles, MAX_NAME_CHARACTERS) : inert(title);
  const isSnoozed = Math.max(snoozedUntil(paths), session.snoozedUntil ?? 0) > now;
  return [
    `${host ? `${host}/` : ''}${cutTo(name, MAX_NAME_CHARACTERS) || 'session'}`,
    formatDuration(now - wait.reminders.since),
    others.length > 0 && `+${others.length}`,
    isPaused(paths) ? 'paused' : isSnoozed && 'snoozed',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Keeps only what means nothing to tmux, a shell's prompt or a bar's markup. */
const inert = (name: string) => name.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, ' ').trim();

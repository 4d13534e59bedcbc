// Times that follow the clock. Each is a component of its own, so that a tick draws nothing else again.
import { formatDuration } from '../../../core/duration.ts';
import { now } from '../model/board.ts';
import { clockTime } from '../model/words.ts';

export function Age({ since }: { since: number }) {
  return (
    <time class="age" dateTime={new Date(since).toISOString()}>
      {formatDuration(now.value - since)}
    </time>
  );
}

export const TimeLeft = ({ until }: { until: number }) => <>{formatDuration(until - now.value)}</>;

/** Nothing once the time has passed. */
export function Snoozed({ until = 0, whose = 'Snoozed' }: { until?: number; whose?: string }) {
  return until > now.value ? <span class="badge">{`${whose} until ${clockTime(until, now.value)}`}</span> : null;
}

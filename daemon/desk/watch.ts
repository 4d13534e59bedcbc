// Watching for the person's return, while an alert is up or a hook blocks a session.
import { isWatchable } from '../../src/core/place.ts';
import { hasLeft, whereabouts } from './attention.ts';
import type { Alert } from './outlet.ts';
import type { Order, Situation } from './types.ts';

export interface WatchTold {
  lookedAt: number;
  /** The leases that have had their first look. */
  leases: string[];
}

const WATCH_MS = 300;
/** A desktop that takes longer than this to tell where the person is lets the lease run out. */
const LEASE_MS = 3500;

export function planWatch({ sessions, reports, phone, now }: Situation, alerts: Alert[], before: WatchTold) {
  const seen = new Map(
    reports.flatMap((each) => (each.type === 'presence' ? [[each.session, each.circumstances]] : [])),
  );
  const leases = sessions.flatMap((view) =>
    view.leases.map((about) => ({ view, session: view.id, about, key: `${view.id} ${about}` })),
  );
  // A hook may block its session only while the person is known to be elsewhere.
  const orders = leases.flatMap(({ view, session, about }): Order[] => {
    const found = seen.get(session);
    if (!found) return [];
    const isForPhone = hasLeft(found) && phone?.answers(view, about);
    const forMs = isForPhone || whereabouts(found.presence, found.idleAfterMs) === 'elsewhere' ? LEASE_MS : 0;
    return [{ do: 'send', session, command: { do: 'keep-holding', about, forMs, ...(isForPhone && { isForPhone }) } }];
  });
  const known = leases.filter(({ session, key }) => seen.has(session) || before.leases.includes(key));
  const lookedAt = seen.size > 0 ? now : Math.min(before.lookedAt, now);

  const alerted = alerts.filter(({ session }) => isWatchable(session.place)).map(({ session }) => session.id);
  const watched = new Set([...alerted, ...leases.map(({ session }) => session)]);
  if (now >= lookedAt + WATCH_MS || known.length < leases.length)
    orders.push(...[...watched].map((session): Order => ({ do: 'look', for: 'presence', session })));
  else if (watched.size > 0) orders.push({ do: 'wake', at: lookedAt + WATCH_MS });
  return { orders, told: { lookedAt, leases: known.map(({ key }) => key) } };
}

// Which local process holds a login on another machine. Never a guess: the wrong one would silence a wait.
import type { Login } from '../../core/viewer.ts';

/** A process of this user's, in a terminal here, that holds a terminal on a link's machine. */
export interface Door {
  pid: number;
  via: Login['via'];
  startedAt: number;
  /** The local ports of its own connections. It has none behind a jump host, or when it shares another's connection. */
  ports: number[];
}

/** `ps` tells an age only to the second. */
const SLACK_MS = 1000;
/** A connection may be dead long before `ssh` knows, so a login that came much later is not taken for its own. */
const LOGIN_WITHIN_MS = 60_000;

/** `toldAt` is when the login's ages were told. */
export function chooseDoor(all: Door[], login: Login, toldAt: number): Door | undefined {
  const doors = all.filter(({ via }) => via === login.via);
  if (login.via === 'main') return only(doors);
  // All the sessions on a shared connection are seen to come from its master's port.
  const mayShare = doors.some(({ ports }) => ports.length === 0);
  const byPort = mayShare ? undefined : only(doors.filter(({ ports }) => ports.includes(login.port ?? 0)));
  return byPort ?? byOrder(doors, login, toldAt);
}

const only = (doors: Door[]) => (doors.length === 1 ? doors[0] : undefined);

/**
 * Each door holds one login, which began after it. Where the doors that came later account for all the later logins,
 * and just one login is left since a door's start, that one is its own.
 */
function byOrder(doors: Door[], { via, ageMs, otherAgesMs }: Login, toldAt: number): Door | undefined {
  const isSince = (door: Door, age: number) => toldAt - age >= door.startedAt - SLACK_MS;
  const loginsSince = (door?: Door) => [ageMs, ...otherAgesMs].filter((age) => door && isSince(door, age)).length;
  const newestFirst = [...doors].sort((a, b) => b.startedAt - a.startedAt);
  const later = newestFirst.findIndex((door) => isSince(door, ageMs));
  const door = newestFirst[later];
  if (!door || loginsSince(door) !== later + 1 || loginsSince(newestFirst[later - 1]) !== later) return undefined;
  return via !== 'ssh' || toldAt - ageMs - door.startedAt <= LOGIN_WITHIN_MS ? door : undefined;
}

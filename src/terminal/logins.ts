// Which login a process's terminal belongs to. It is read from the processes, since inherited variables go stale.
import { type Login, MOST_LOGINS } from '../core/viewer.ts';
import type { ProcessRow } from '../system/process-table.ts';

type Rows = ReadonlyMap<number, ProcessRow>;

const SSH_SERVER = /^(sshd|dropbear|tailscaled)/;

/** The first process on the row's terminal. Undefined for a process without one. */
export function leaderOf(row: ProcessRow, rows: Rows): ProcessRow | undefined {
  if (!row.tty) return undefined;
  const parent = rows.get(row.parent);
  return parent && parent !== row && parent.tty === row.tty ? leaderOf(parent, rows) : row;
}

/** Undefined unless the row is the first process of a login. */
function viaOf({ pid, parent, tty, isOwn }: ProcessRow, rows: Rows): Login['via'] | undefined {
  const above = rows.get(parent);
  if (!tty || above?.tty === tty) return undefined;
  if (parent === 0) return pid === 1 ? 'main' : 'exec';
  return isOwn && SSH_SERVER.test(above?.name ?? '') ? 'ssh' : undefined;
}

/** The login that `leader` is the first process of, if it is one. */
export function loginOf(leader: ProcessRow, rows: Rows, now: number): Login | undefined {
  const via = viaOf(leader, rows);
  if (!via) return undefined;
  const ageOf = ({ startedAt }: ProcessRow) => Math.max(0, Math.round(now - startedAt));
  const others = [...rows.values()].filter((row) => row.pid !== leader.pid && viaOf(row, rows) === via);
  const otherAgesMs = others.map(ageOf).sort((a, b) => a - b);
  return { id: String(leader.pid), via, ageMs: ageOf(leader), otherAgesMs: otherAgesMs.slice(0, MOST_LOGINS) };
}

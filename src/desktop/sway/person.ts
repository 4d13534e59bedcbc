import { stat } from 'node:fs/promises';
import type { Env } from '../../system/paths.ts';
import { describeProcess } from '../../system/process.ts';
import { run } from '../../system/run.ts';
import type { Presence } from '../types.ts';

type Person = Pick<Presence, 'idleMs' | 'locked'>;

/** Screen lockers. Each runs only while the screen is locked. */
const LOCKERS = 'swaylock|gtklock|waylock|hyprlock';
const HINTS = ['Type', 'IdleHint', 'IdleSinceHint', 'LockedHint'];
const TIMEOUT_MS = 2000;

/** Reads idle time and the lock from other sources, since sway's IPC tells neither. Never rejects. */
export async function swayPerson(env: Env): Promise<Person> {
  const [locked, hints] = await Promise.all([lockerRuns(env), readHints(env)]);
  return { ...(locked === undefined ? {} : { locked }), ...hints };
}

async function lockerRuns(env: Env): Promise<boolean | undefined> {
  const socket = await stat(env.SWAYSOCK ?? '').catch(() => undefined);
  if (!socket) return undefined;
  const found = await run('pgrep', ['-U', String(socket.uid), '-x', LOCKERS], { env, timeoutMs: TIMEOUT_MS });
  if (!found.ok) return found.exitCode === 1 ? false : undefined;
  return found.stdout.split('\n').some((pid) => describeProcess(Number(pid))?.zombie === false);
}

/** Reads logind's idle and lock hints. Only "yes" counts, since a hint stays "no" where no program sets it. */
async function readHints(env: Env): Promise<Person> {
  // "auto" is the caller's session, or else the user's graphical one.
  const args = ['show-session', 'auto', ...HINTS.map((hint) => `--property=${hint}`)];
  const { stdout } = await run('loginctl', args, { env, timeoutMs: TIMEOUT_MS });
  const hints = Object.fromEntries(stdout.split('\n').map((line) => line.split('=')));
  // The hints of a text login follow its terminal and say nothing about sway.
  if (hints.Type !== 'wayland') return {};
  const idleSince = hints.IdleHint === 'yes' ? Number(hints.IdleSinceHint) / 1000 : 0;
  return {
    ...(idleSince > 0 ? { idleMs: Math.max(0, Math.round(Date.now() - idleSince)) } : {}),
    ...(hints.LockedHint === 'yes' ? { locked: true } : {}),
  };
}

import type { Observation } from '../src/agents/types.ts';
import { DESKTOP_VARIABLES, pickVariables, placeVariables } from '../src/core/place.ts';
import type { Origin, Session } from '../src/store/session.ts';
import type { Env } from '../src/system/paths.ts';
import { describeProcess, identify, isRunning, type ProcessId } from '../src/system/process.ts';

/** A shared process has the pane, terminal and switches of whichever session started it. Only the desktop is everyone's. */
export function sessionEnv({ origin }: Observation, env: Env): Env {
  if (!origin.shared) return env;
  return pickVariables(env, ['HOME', 'PATH', 'LANG', 'TMPDIR', ...(env.SSH_CONNECTION ? [] : DESKTOP_VARIABLES)]);
}

/** Notes where the session runs. Any event can be the first that we see, since hooks load without a restart. */
export function recordOrigin(session: Session, { origin, pid, event }: Observation, env: Env): Session {
  const known = session.origin;
  const isStart = event.type === 'session-started';
  const role = origin.shared ? 'server' : 'process';
  const runner = known?.[role];
  const isKnown = known && runner && !isStart && (pid === undefined || pid === runner.pid);
  const find = () => (origin.shared && !pid ? undefined : findClient(pid, env));
  const next: Origin = {
    ...origin,
    // The working folder follows `cd`; the project stays.
    project: (isStart ? undefined : known?.project) ?? origin.project,
    transcript: origin.transcript ?? known?.transcript,
    [role]: isKnown ? runner : find(),
    env: isKnown ? { ...known.env, ...placeVariables(env) } : placeVariables(env),
  };
  // A session resumed after a kill: what its dead process was waiting for is gone.
  const last = known?.process ?? known?.server;
  const wasKilled = !isKnown && last !== undefined && !isRunning(last);
  return wasKilled ? { ...session, origin: next, waits: [], turn: undefined } : { ...session, origin: next };
}

/** A new start begins a new spell even in the same mode, since a shared process outlives the terminals that it serves. */
export function recordMode(session: Session, { mode, event }: Observation, at: number): Session {
  if (event.type === 'session-started' && !event.compacted) return { ...session, mode: undefined };
  return mode === undefined || mode === session.mode?.name ? session : { ...session, mode: { name: mode, since: at } };
}

/** Older clients do not name their process. It is the launcher's caller, or the parent of the shell that called it. */
function findClient(named: number | undefined, env: Env): ProcessId | undefined {
  if (named) return identify(named);
  const caller = Number(env.NUDGE_CALLER) || process.ppid;
  const facts = describeProcess(caller);
  const pid = facts && /^(ba|da|z)?sh$/.test(facts.name) ? facts.parent : caller;
  return facts && pid > 1 ? identify(pid) : undefined;
}

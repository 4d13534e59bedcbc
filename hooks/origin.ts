// Finds out where a session runs. On macOS that can take a run of `ps`, so it comes before the session's lock.
import type { Observation } from '../src/agents/types.ts';
import type { HookFindings } from '../src/core/events.ts';
import { DESKTOP_VARIABLES, pickVariables, placeVariables } from '../src/core/place.ts';
import type { Origin } from '../src/core/session.ts';
import type { Env } from '../src/system/paths.ts';
import { describeProcess, identify, isRunning, type ProcessId } from '../src/system/process.ts';

/** A shared process has the pane, terminal and switches of whichever session started it. Only the desktop is everyone's. */
export function sessionEnv({ origin }: Observation, env: Env): Env {
  if (!origin.shared) return env;
  return pickVariables(env, ['HOME', 'PATH', 'LANG', 'TMPDIR', ...(env.SSH_CONNECTION ? [] : DESKTOP_VARIABLES)]);
}

/** `known` is the origin on record. While the session stays in that process, nothing is looked up again. */
export function findOrigin({ origin, pid, event }: Observation, known: Origin | undefined, env: Env): HookFindings {
  const role = origin.shared ? 'server' : 'process';
  const runner = known?.[role];
  if (runner && event.type !== 'session-started' && (pid === undefined || pid === runner.pid))
    return { origin: { ...origin, [role]: runner, env: { ...known?.env, ...placeVariables(env) } } };
  const last = known?.process ?? known?.server;
  return {
    origin: { ...origin, [role]: origin.shared && !pid ? undefined : findClient(pid, env), env: placeVariables(env) },
    deadRunner: last && !isRunning(last) ? last : undefined,
  };
}

/** Older clients do not name their process. It is the launcher's caller, or the parent of the shell that called it. */
function findClient(named: number | undefined, env: Env): ProcessId | undefined {
  if (named) return identify(named);
  const caller = Number(env.NUDGE_CALLER) || process.ppid;
  const facts = describeProcess(caller);
  const pid = facts && /^(ba|da|z)?sh$/.test(facts.name) ? facts.parent : caller;
  return facts && pid > 1 ? identify(pid) : undefined;
}

import { sessionSettings } from '../src/config/session-settings.ts';
import { placeVariables } from '../src/core/place.ts';
import { STEPS } from '../src/desktop/trial.ts';
import { daemonEnv } from '../src/link/spawn.ts';
import type { Check } from '../src/system/check.ts';
import { asObject, asText, type JsonObject } from '../src/system/json.ts';
import type { Env } from '../src/system/paths.ts';
import type { DeskContext } from './desk/outlet.ts';
import { tryMenuBar } from './outlets/tray/trial.ts';

/** One step of `nudge doctor` on a Mac, taken here because the permissions that count are the daemon's. */
export async function prove(context: DeskContext, request: JsonObject, signal: AbortSignal): Promise<Check[]> {
  const step = STEPS.find((known) => known === request.step);
  if (!step) throw new Error('no such step');
  const env = placeVariables(asObject(request.env) as Env);
  const { quiet, tray } = context.config;
  const { icon } = sessionSettings(context.config, context.paths, env);
  const trial = { attended: request.attended === true, signal, icon, quiet };
  if (step === 'Menu bar')
    return tray.enabled ? tryMenuBar(daemonEnv(context.paths, process.env), tray.keys, trial) : [];
  return context.desktop.prove(step, { env, pid: Number(request.pid), project: asText(request.project) }, trial);
}

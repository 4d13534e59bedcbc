// The settings that people bring from squawk. The hook bundles this.
import { dirname, join, resolve } from 'node:path';
import { SECOND } from '../../core/duration.ts';
import { readStart } from '../../system/files.ts';
import type { Env, Paths } from '../../system/paths.ts';
import type { SessionSettings, Switches } from '../types.ts';
import { applyAssignments } from './shell-assignments.ts';

const MAX_FILE_BYTES = 64 * 1024;

/** Beside our own folder, which follows the `XDG_CONFIG_HOME` that setup found. */
export const squawkConfigFile = (paths: Paths) => join(dirname(paths.config), 'squawk/config');

/** Our key wins, then squawk's file, then the session's variable. To squawk an empty variable is an unset one. */
export function sessionSettings(
  { enabled, alerts, answers, debug }: Switches,
  paths: Paths,
  env: Env,
): SessionSettings {
  const squawk = squawkVariables(paths, env);
  const log = debug.log || squawk.SQUAWK_DEBUG_LOG || join(squawk.TMPDIR || '/tmp', 'squawk-debug.log');
  const isLogging = debug.enabled ?? Boolean(squawk.SQUAWK_DEBUG);
  return {
    enabled: enabled ?? (squawk.SQUAWK_ENABLE || '1') === '1',
    banner: (alerts.banner ?? squawk.SQUAWK_BANNER) || undefined,
    sound: (alerts.sound ?? squawk.SQUAWK_SOUND) || undefined,
    icon: (alerts.icon ?? squawk.SQUAWK_ICON) || undefined,
    timeoutMs: (alerts.timeout ?? secondsToMs(squawk.SQUAWK_TIMEOUT)) || undefined,
    approve: answers.approve ?? isOn(squawk.SQUAWK_APPROVE),
    reply: answers.reply ?? isOn(squawk.SQUAWK_REPLY),
    // From HOME, since the hook and the daemon run in different folders.
    debugLog: isLogging ? resolve(paths.home, log.replace(/^~\//, '')) : undefined,
  };
}

const isOn = (value = '') => !['0', 'false', 'no', 'off'].includes(value);
const secondsToMs = (value = '') => (/^\d+(\.\d+)?$/.test(value) ? Math.round(Number(value) * SECOND) : undefined);

function squawkVariables(paths: Paths, env: Env): Env {
  try {
    const text = readStart(squawkConfigFile(paths), MAX_FILE_BYTES)?.text;
    return text ? applyAssignments(text, { HOME: paths.home, ...env }) : env;
  } catch {
    return env; // Another program's unreadable file is no reason to lose an alert.
  }
}

// The settings that can differ from one session to the next, because a variable or its folder can give them. The hook bundles this.
import { join, resolve } from 'node:path';
import { SECOND } from '../core/duration.ts';
import type { Env, Paths } from '../system/paths.ts';
import { readSquawkConfig } from './imports/squawk.ts';
import { projectSettings } from './projects.ts';
import type { Config } from './types.ts';

export type SessionSettings = ReturnType<typeof sessionSettings>;

/** The hook reads none of the keys for an alert's looks, and uses none of the settings that come from them. */
interface SessionKeys extends Pick<Config, 'enabled' | 'projects' | 'debug'> {
  alerts: Partial<Config['alerts']>;
  answers: Partial<Config['answers']>;
}

/** Our key wins, then squawk's file, then the session's variable. To squawk an empty variable is an unset one. */
export function sessionSettings(keys: SessionKeys, paths: Paths, env: Env, project?: string) {
  const { enabled, projects, alerts, answers, debug } = keys;
  const own = projectSettings(projects, project, paths.home);
  const squawk = readSquawkConfig(paths, env).variables;
  const log = debug.log || squawk.SQUAWK_DEBUG_LOG || join(squawk.TMPDIR || '/tmp', 'squawk-debug.log');
  const isLogging = debug.enabled ?? Boolean(squawk.SQUAWK_DEBUG);
  return {
    enabled: own.enabled !== false && (enabled ?? (squawk.SQUAWK_ENABLE || '1') === '1'),
    /** Absent where the general one applies. */
    schedule: own.schedule,
    banner: (alerts.banner ?? squawk.SQUAWK_BANNER) || undefined,
    sound: (alerts.sound ?? squawk.SQUAWK_SOUND) || undefined,
    icon: (alerts.icon ?? squawk.SQUAWK_ICON) || undefined,
    timeoutMs: (alerts.timeout ?? secondsToMs(squawk.SQUAWK_TIMEOUT)) || undefined,
    approve: answers.approve ?? isOn(squawk.SQUAWK_APPROVE),
    reply: answers.reply ?? isOn(squawk.SQUAWK_REPLY),
    // A relative path starts from HOME, because the hook and the daemon run in different folders.
    debugLog: isLogging ? resolve(paths.home, log.replace(/^~\//, '')) : undefined,
  };
}

const isOn = (value = '') => !['0', 'false', 'no', 'off'].includes(value);
const secondsToMs = (value = '') => (/^\d+(\.\d+)?$/.test(value) ? Math.round(Number(value) * SECOND) : undefined);

// What the person has switched off, and may have forgotten.

import { squawkConfigFile } from '../../config/imports/squawk.ts';
import { isPaused, snoozedUntil } from '../../config/pause.ts';
import { formatSpan, isQuietHour } from '../../config/quiet-hours.ts';
import { sessionSettings } from '../../config/session-settings.ts';
import type { Config } from '../../config/types.ts';
import { identityOf } from '../../core/naming/identity.ts';
import { readSessions } from '../../store/store.ts';
import { type Check, warn } from '../../system/check.ts';
import type { Env, Paths } from '../../system/paths.ts';
import { clockTime } from '../story.ts';

export function* checkHolds(paths: Paths, { quiet, projects }: Config, now: number): Generator<Check> {
  if (isPaused(paths)) yield warn('Pause', 'nothing is spoken, shown or pushed', 'Run `nudge resume`.');
  const snoozes = [
    { who: 'every session', until: snoozedUntil(paths) },
    ...readSessions(paths).map((each) => ({ who: identityOf(each).title || each.id, until: each.snoozedUntil ?? 0 })),
  ];
  for (const { who, until } of snoozes) {
    if (until > now)
      yield warn('Snooze', `${who} is snoozed until ${clockTime(until, now)}`, 'Run `nudge snooze off`.');
  }
  const off = Object.keys(projects).filter((folder) => projects[folder]?.enabled === false);
  if (off.length > 0) yield { name: 'Projects', status: 'ok', detail: `switched off in ${off.join(', ')}` };
  if (quiet.hours.length > 0) {
    const effect = isQuietHour(quiet.hours, now) ? ', so reminders wait now' : '';
    yield { name: 'Quiet hours', status: 'ok', detail: quiet.hours.map(formatSpan).join(', ') + effect };
  }
}

/** Undefined unless the hook would ignore a session that was started from this shell. */
export function checkDisabled(paths: Paths, config: Config, env: Env): Check | undefined {
  if (sessionSettings(config, paths, env, process.cwd()).enabled) return undefined;
  if (sessionSettings(config, paths, env).enabled) {
    const detail = `"projects" in ${paths.configFile} switches this folder off, so no test question was sent`;
    return warn('Switched off', detail, 'Run `nudge doctor` in another folder.');
  }
  const [cause, fix] =
    config.enabled === false
      ? [`"enabled" is false in ${paths.configFile}`, 'Take that key out.']
      : [
          `SQUAWK_ENABLE is not 1, in this shell or in ${squawkConfigFile(paths)}`,
          'Unset it, or put "enabled": true in config.json.',
        ];
  return warn('Switched off', `${cause}, so the hooks do nothing and no test question was sent`, fix);
}

import { isMuted } from '../config/mute.ts';
import { isPaused, snoozedUntil } from '../config/pause.ts';
import { formatSpan, isQuietHour } from '../config/quiet-hours.ts';
import type { Config } from '../config/types.ts';
import type { DaemonStatus } from '../link/protocol.ts';
import type { Paths } from '../system/paths.ts';
import { clockTime } from './story.ts';

/** What keeps every session from being heard. */
export interface Silence {
  muted: boolean;
  paused: boolean;
  disabled: boolean;
  /** 0 when no snooze is running. */
  snoozedUntil: number;
  /** The span that the clock is in. */
  quietHours?: string;
  /** Absent when the daemon was not asked. */
  running?: boolean;
  isLedElsewhere?: boolean;
}

/** What only the daemon can tell. `daemon` is undefined when it does not answer. */
export const silenceOf = (daemon: DaemonStatus | undefined) => ({
  running: daemon !== undefined,
  isLedElsewhere: daemon?.isLedElsewhere === true,
});

export function readSilence(paths: Paths, config: Config, now: number): Silence {
  const until = snoozedUntil(paths);
  const span = config.quiet.hours.find((each) => isQuietHour([each], now));
  return {
    muted: isMuted(paths),
    paused: isPaused(paths),
    disabled: config.enabled === false,
    snoozedUntil: until > now ? until : 0,
    quietHours: span && formatSpan(span),
  };
}

export function silenceWarnings(silence: Silence, now: number): string[] {
  return [
    silence.disabled && 'voice-nudge is switched off by "enabled": false in config.json.',
    silence.paused && 'voice-nudge is paused. `nudge resume` ends that.',
    silence.snoozedUntil > 0 &&
      `Every session is snoozed until ${clockTime(silence.snoozedUntil, now)}. \`nudge snooze off\` ends that.`,
    silence.quietHours && `It is within quiet hours (${silence.quietHours}), so reminders wait.`,
    silence.muted && 'The voice is muted. `nudge unmute` brings it back.',
    silence.isLedElsewhere && 'A linked desk gives the alerts for this machine, so none is given here.',
    silence.running === false && 'The daemon is not running, so nothing is spoken. `nudge daemon start` starts it.',
  ].filter((warning) => typeof warning === 'string');
}

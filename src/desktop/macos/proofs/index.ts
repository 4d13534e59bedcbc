import type { Place } from '../../../core/place.ts';
import type { Check } from '../../../system/check.ts';
import type { Env } from '../../../system/paths.ts';
import type { Platform } from '../../platform.ts';
import type { DesktopStep, Trial } from '../../trial.ts';
import { proveNotice } from './notice.ts';
import { proveAccessibility, proveHolder, proveSystemEvents, proveTerminal } from './permissions.ts';
import { proveSeat } from './seat.ts';
import { proveSenses, proveVolume } from './senses.ts';

export async function prove(platform: Platform, step: DesktopStep, place: Place, env: Env, trial: Trial) {
  const proofs: Record<DesktopStep, () => Promise<Check | Check[]>> = {
    Permissions: () => proveHolder(env),
    'System Events': () => proveSystemEvents(env, trial),
    Accessibility: () => proveAccessibility(env, trial),
    Terminal: () => proveTerminal(step, 'com.apple.Terminal', env, trial),
    iTerm2: () => proveTerminal(step, 'com.googlecode.iterm2', env, trial),
    Ghostty: () => proveTerminal(step, 'com.mitchellh.ghostty', env, trial),
    'This terminal': () => proveSeat(platform, place, env),
    Presence: () => proveSenses(env, trial),
    Volume: () => proveVolume(env),
    Notifications: () => proveNotice(platform.notifier, env, trial),
  };
  return [await proofs[step]()].flat();
}

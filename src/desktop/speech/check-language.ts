import { type Check, warn } from '../../system/check.ts';
import type { Env } from '../../system/paths.ts';
import { isInstalled } from '../../system/programs.ts';
import type { Platform } from '../platform.ts';
import type { SpeechSettings } from '../types.ts';
import { enginesFor } from './speak.ts';

/** Whether our own words can be spoken in the person's language. The default voice is taken to read English. */
export async function checkLanguage(
  platform: Platform,
  settings: SpeechSettings,
  env: Env,
  language = 'en',
): Promise<Check[]> {
  if (language === 'en') return [];
  const name = 'language';
  const fix = 'Install a voice for it. docs/desktops.md says how.';
  let partial: string | undefined;
  for (const engine of enginesFor(settings, platform.engines).filter(({ program }) => isInstalled(program, env))) {
    const voices = await engine.voices?.(env).catch(() => []);
    if (!voices) return [{ name, status: 'ok', detail: `"${language}" is left to ${engine.name}` }];
    const fitting = voices.filter((voice) => voice.language === language);
    if (fitting.some(({ cannotRead }) => !cannotRead))
      return [{ name, status: 'ok', detail: `${engine.name} has a voice for "${language}"` }];
    if (fitting.length > 0) partial ??= engine.name;
  }
  if (partial)
    return [warn(name, `${partial} reads only part of "${language}", so most questions are not spoken`, fix)];
  return [warn(name, `no installed voice reads "${language}", so reminders are spoken in English`, fix)];
}

import { loadConfig, rememberConfig } from '../src/config/load.ts';
import { isMuted } from '../src/config/mute.ts';
import { isPaused, snoozedUntil } from '../src/config/pause.ts';
import type { Paths } from '../src/system/paths.ts';
import type { Context, Silences } from './context.ts';

/** An editor empties or moves a file as it saves it. Only one that stays empty this long means "no settings". */
const EMPTY_FOR_MS = 1000;

export function readSilences(paths: Paths): Silences {
  return { paused: isPaused(paths), muted: isMuted(paths), snoozedUntil: snoozedUntil(paths) };
}

/** Returns what reloads the settings into the context. A broken config.json is logged once, and loosens nothing. */
export function createReloader(context: Context, onLateChange: () => void): () => void {
  let reported: string | undefined;
  let source: string | undefined;
  let secondLook: NodeJS.Timeout | undefined;
  const reload = (isSecondLook: boolean) => {
    const loaded = loadConfig(context.paths, source);
    if (loaded.problem && loaded.problem !== reported)
      context.log('error', `keeping the last good settings: ${loaded.problem}`);
    reported = loaded.problem;
    if (!loaded.problem && !loaded.source && source && !isSecondLook) {
      secondLook ??= setTimeout(() => {
        reload(true);
        onLateChange();
      }, EMPTY_FOR_MS);
      return;
    }
    clearTimeout(secondLook);
    secondLook = undefined;
    context.attempt('config', () => rememberConfig(context.paths, loaded));
    source = loaded.source;
    context.config = loaded.config;
  };
  return () => {
    context.silences = readSilences(context.paths);
    reload(false);
  };
}

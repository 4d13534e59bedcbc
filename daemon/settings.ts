import { loadConfig, rememberConfig } from '../src/config/load.ts';
import type { Context } from './context.ts';

/** An editor empties or moves a file as it saves it. Only one that stays empty this long means "no settings". */
const EMPTY_FOR_MS = 1000;

/** Returns what reloads config.json into the context. A broken file is logged once, and loosens nothing. */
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
  return () => reload(false);
}

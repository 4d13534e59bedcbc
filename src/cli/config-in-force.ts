import { describeFallback, loadConfig } from '../config/load.ts';
import type { Config } from '../config/types.ts';
import type { Paths } from '../system/paths.ts';

/** The settings in force. Says on standard error what is wrong with config.json, if anything. */
export function configInForce(paths: Paths): Config {
  const loaded = loadConfig(paths);
  const { config, problem, warnings } = loaded;
  if (problem) console.error(`nudge: ${problem}\nnudge: ${describeFallback(loaded)}`);
  for (const warning of warnings) console.error(`nudge: ${warning}`);
  return config;
}

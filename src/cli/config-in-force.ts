import { describeFallback, loadConfig } from '../config/load.ts';
import { projectSettings } from '../config/projects.ts';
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

/** The times of the reminders for a session in that folder. */
export function scheduleIn(project: string | undefined, { projects, schedule }: Config, paths: Paths): number[] {
  return projectSettings(projects, project, paths.home).schedule ?? schedule;
}

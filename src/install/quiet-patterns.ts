// Whether new sessions start in a permission mode in which patterns do not ask.
import { readJson } from '../system/files.ts';
import { asObject, asText } from '../system/json.ts';
import type { Env } from '../system/paths.ts';
import { agentsInUse } from './agents.ts';

/** By the person's own settings. A project's, or a flag, can still choose another mode. */
export function whyPatternsAreQuiet(env: Env): { cause: string; fix: string }[] {
  return agentsInUse(env).flatMap(({ patterns, settingsFile, title }) => {
    if (!patterns) return [];
    const { path, unset, quiet, asking } = patterns.modes;
    const file = settingsFile(env);
    const chosen = asText(path.reduce((value, key) => asObject(value)[key], readJson(file)));
    if (!quiet.includes(chosen ?? unset)) return [];
    const start = chosen ? `starts in ${chosen} mode` : `starts in ${unset} mode unless a mode is set`;
    return {
      cause: `${title} ${start}, and patterns ask nothing in that mode`,
      fix: `Set ${path.join('.')} to "${asking}" in ${file}, or put the rules in ${patterns.importFrom.join('.')} there.`,
    };
  });
}

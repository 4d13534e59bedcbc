import { listHandlers } from './settings-read.ts';

const ORIGINAL_SCRIPT = /(?<![\w.-])(auto-nudge|nudge-clear-on-stop|james-nudge|nudge-reminder)\.sh(?![\w.-])/g;

/** The shell scripts that voice-nudge replaces. They write and clear the same files, so the two would fight. */
export function findOriginalHooks(settings: string | undefined): string[] {
  return [...new Set(listHandlers(settings).flatMap(({ command }) => command.match(ORIGINAL_SCRIPT) ?? []))];
}

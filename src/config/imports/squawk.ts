// The settings that people bring from squawk. The hook bundles this.
import { dirname, join } from 'node:path';
import { readStart } from '../../system/files.ts';
import type { Env, Paths } from '../../system/paths.ts';
import { type Assignments, applyAssignments } from './shell-assignments.ts';

const MAX_FILE_BYTES = 64 * 1024;

/** Found beside our own folder, so that it follows the `XDG_CONFIG_HOME` that setup recorded, and not the session's. */
export const squawkConfigFile = (paths: Paths) => join(dirname(paths.config), 'squawk/config');

/** `env` as squawk's file would leave it. The shell parser is loaded only when there is such a file. */
export function readSquawkConfig(paths: Paths, env: Env): Assignments {
  try {
    const start = readStart(squawkConfigFile(paths), MAX_FILE_BYTES);
    if (start?.text) return applyAssignments(start.text, { HOME: paths.home, ...env }, start.cut);
  } catch {
    // Another program's unreadable file is no reason to lose an alert.
  }
  return { variables: env, skipped: [] };
}

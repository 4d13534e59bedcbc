// The settings that people bring from squawk. The hook bundles this.
import { dirname, join } from 'node:path';
import { readStart } from '../../system/files.ts';
import type { Env, Paths } from '../../system/paths.ts';
import { applyAssignments } from './shell-assignments.ts';

const MAX_FILE_BYTES = 64 * 1024;

/** Beside our own folder, which follows the `XDG_CONFIG_HOME` that setup found. */
export const squawkConfigFile = (paths: Paths) => join(dirname(paths.config), 'squawk/config');

export function squawkVariables(paths: Paths, env: Env): Env {
  try {
    const text = readStart(squawkConfigFile(paths), MAX_FILE_BYTES)?.text;
    return text ? applyAssignments(text, { HOME: paths.home, ...env }) : env;
  } catch {
    return env; // Another program's unreadable file is no reason to lose an alert.
  }
}

import { existsSync, readFileSync, statSync } from 'node:fs';
import type { Paths } from '../system/paths.ts';
import { writeWhole } from '../system/write-whole.ts';
import { commandScript, hookScript } from './scripts.ts';
import type { Installation } from './types.ts';

export const RUN_SETUP = 'Run `nudge setup`.';

/** How long a script may take to say where its Node is. Its search may start several Nodes. */
export const LOCATE_TIMEOUT_MS = 20_000;

export const shimFile = (paths: Paths) => `${paths.bin}/nudge`;

function launcherFiles(paths: Paths, installation: Installation) {
  const folders = { config: paths.config, state: paths.state };
  return [
    { file: paths.launcher, text: hookScript(paths, installation), mode: 0o755 },
    { file: shimFile(paths), text: commandScript(installation), mode: 0o755 },
    { file: paths.foldersFile, text: `${JSON.stringify(folders, null, 2)}\n`, mode: 0o644 },
  ];
}

export function staleLauncherFiles(paths: Paths, installation: Installation) {
  return launcherFiles(paths, installation).filter(
    ({ file, text, mode }) =>
      !existsSync(file) || readFileSync(file, 'utf8') !== text || (statSync(file).mode & 0o700) !== (mode & 0o700),
  );
}

/** Writes the launcher that the clients' settings name. Touches nothing outside `paths.install`. */
export function installLauncher(paths: Paths, installation: Installation): void {
  // Atomically, because a shell may be part-way through reading the old script.
  for (const { file, text, mode } of staleLauncherFiles(paths, installation)) writeWhole(file, text, { mode });
}

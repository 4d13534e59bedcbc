import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isMuted } from '../../config/mute.ts';
import type { Config } from '../../config/types.ts';
import { placeVariables } from '../../core/place.ts';
import { installLauncher } from '../../install/launcher.ts';
import { stopDaemon } from '../../link/daemon.ts';
import { replaceFile } from '../../system/files.ts';
import { distFolder } from '../../system/package.ts';
import { type Env, findPaths, type Paths } from '../../system/paths.ts';

export interface Stage {
  paths: Paths;
  env: Env;
  /** Ends its daemon and removes it. */
  strike(): Promise<void>;
}

/** A rehearsal is heard at once, though the person is looking at its terminal, and leaves no other trace. */
const ALWAYS_HEARD = {
  enabled: true,
  presence: { idleAfter: '1ms' },
  quiet: { calls: false, doNotDisturb: false },
  alerts: { immediate: false, terminal: false },
  tray: { enabled: false },
  debug: { enabled: false },
};

/** A temporary HOME with the launcher installed. It borrows the person's desktop, name, language, voice and mute, and no file. */
export function buildStage(own: { paths: Paths; env: Env; config: Config }, schedule: string[]): Stage {
  const home = mkdtempSync(join(tmpdir(), 'nudge-demo-'));
  // X11 looks for its cookie in HOME unless told otherwise.
  const cookie = join(own.paths.home, '.Xauthority');
  const env = { ...(existsSync(cookie) && { XAUTHORITY: cookie }), ...placeVariables(own.env), HOME: home };
  const paths = findPaths(env);
  installLauncher(paths, { node: process.execPath, dist: distFolder });
  const { name, language, speech } = own.config;
  replaceFile(paths.configFile, JSON.stringify({ ...ALWAYS_HEARD, name, language, speech, schedule }));
  if (isMuted(own.paths)) replaceFile(paths.muteFile, '');
  return {
    paths,
    env,
    async strike() {
      await stopDaemon(paths);
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

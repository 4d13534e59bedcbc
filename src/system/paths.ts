import { readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';

export type Env = Record<string, string | undefined>;

/** The two folders that the XDG variables can move. */
export interface Folders {
  config: string;
  state: string;
}

export type Paths = ReturnType<typeof pathsFor>;

/** Every file that we own, for one HOME. */
export function pathsFor(home: string, { config, state }: Folders) {
  const install = installFolder(home);
  return {
    home,
    config,
    configFile: `${config}/config.json`,
    patterns: `${config}/patterns.txt`,
    muteFile: `${config}/voice-muted`,
    pausedFile: `${config}/paused`,
    /** Unix milliseconds, until which every session is snoozed. */
    snoozeFile: `${config}/snoozed-until`,
    originalMuteFile: `${home}/apps/cc/voice-muted`,
    nudges: `${home}/.claude/nudges`,
    attempts: `${home}/.claude/nudge-attempts`,
    currentSessionFile: `${home}/.claude/current-session-id`,
    state,
    records: `${state}/records`,
    locks: `${state}/locks`,
    logFile: `${state}/decisions.jsonl`,
    lastGoodConfigFile: `${state}/last-good-config.json`,
    refusedConfigFile: `${state}/refused-config.json`,
    socket: `${state}/daemon.sock`,
    daemonFile: `${state}/daemon.json`,
    /** The daemon that was last started to replace an outdated one. */
    successorFile: `${state}/daemon-successor.json`,
    stoppedFile: `${state}/daemon-stopped`,
    install,
    launcher: `${install}/hook`,
    /** Holds a `nudge` that works in an agent's shell, whatever its PATH. */
    bin: `${install}/bin`,
    /** Records the `Folders` that setup found. */
    foldersFile: `${install}/folders.json`,
  };
}

/** No variable moves this folder, because the clients' settings name the launcher inside it. */
function installFolder(home: string): string {
  return `${home}/.local/share/nudge`;
}

export function homeOf(env: Env): string {
  if (!env.HOME) throw new Error('HOME is not set.');
  return env.HOME;
}

/** Where this environment's XDG variables put our folders. The XDG specification says to ignore a relative path. */
export function xdgFolders(env: Env): Folders {
  const base = (value: string | undefined, fallback: string) =>
    value && isAbsolute(value) ? value : join(homeOf(env), fallback);
  return {
    config: join(base(env.XDG_CONFIG_HOME, '.config'), 'nudge'),
    state: join(base(env.XDG_STATE_HOME, '.local/state'), 'nudge'),
  };
}

/**
 * The folders that setup recorded override the XDG variables, which can differ between an editor's hook and a shell.
 */
export function findPaths(env: Env): Paths {
  const home = homeOf(env);
  if (env.NUDGE_CONFIG_DIR && env.NUDGE_STATE_DIR) {
    return pathsFor(home, { config: env.NUDGE_CONFIG_DIR, state: env.NUDGE_STATE_DIR });
  }
  return pathsFor(home, rememberedFolders(home) ?? xdgFolders(env));
}

function rememberedFolders(home: string): Folders | undefined {
  try {
    const { config, state } = JSON.parse(readFileSync(`${installFolder(home)}/folders.json`, 'utf8'));
    return typeof config === 'string' && typeof state === 'string' ? { config, state } : undefined;
  } catch {
    return undefined; // Setup has not run.
  }
}

import { existsSync, rmSync } from 'node:fs';
import { stopDaemon } from '../../link/daemon.ts';
import { recordedDaemon } from '../../link/spawn.ts';
import { replaceFile } from '../../system/files.ts';
import { type Env, findPaths, type Paths } from '../../system/paths.ts';
import { isRunning } from '../../system/process.ts';
import { run } from '../../system/run.ts';
import { describeUnreadFiles } from '../config-folder.ts';
import { installLauncher, staleLauncherFiles } from '../launcher.ts';
import type { AgentSetup, InstalledPlugin, SetupChange, SetupContext, SetupStep } from '../types.ts';

const START_TIMEOUT_MS = 30_000;

export const launcherStep = (agents: readonly AgentSetup[]): SetupStep => ({
  isShared: true,

  install(context) {
    const { paths, node, dist } = context;
    const stale = staleLauncherFiles(paths, context);
    const notes = describeUnreadFiles(paths, context.env).map((sentence) => `${sentence}.`);
    if (stale.length === 0) return { notes };
    const replacing = stale.some(({ file }) => file === paths.launcher && existsSync(file));
    const earlier = replacing ? findPaths(context.env) : undefined;
    const change = {
      summary: `${earlier ? 'Update' : 'Write'} the launcher in ${paths.install}`,
      details: [
        `runs ${dist} with ${node}`,
        `reads its configuration from ${paths.config}`,
        `keeps its state in ${paths.state}`,
      ],
      async apply() {
        installLauncher(paths, context);
        // A running daemon belongs to the earlier copy or folders, and there must be only one.
        if (earlier) await stopDaemon(earlier);
      },
    };
    const warning =
      `This copy of voice-nudge is in a temporary folder (${dist}), and nudges will stop when that is cleared. ` +
      'Move it, or install a tarball as docs/install.md says, then run setup from there.';
    if (isTemporary(context)) notes.push(warning);
    if (earlier && earlier.config !== paths.config) {
      notes.push(`XDG_CONFIG_HOME has changed since the last setup, so ${earlier.config} will no longer be read.`);
    }
    return { changes: [change], notes };
  },

  undo({ paths, env }) {
    const daemon = recordedDaemon(paths);
    const plugin = agents.map(({ findPlugin }) => findPlugin?.(env)).find(Boolean);
    const stop = { summary: 'Stop the daemon', apply: () => stopForRemoval(paths) };
    if (!existsSync(paths.install)) return { changes: !plugin && daemon && isRunning(daemon) ? [stop] : [] };
    const apply = () => rmSync(paths.install, { recursive: true, force: true });
    // The stop is recorded even when no daemon runs, because a hook that is still running could otherwise start one.
    const changes = [stop, { summary: `Delete the launcher in ${paths.install}`, apply }];
    return { changes: plugin ? [...changes, startPluginDaemon(plugin, env)] : changes };
  },
});

/** The plugin's hook restarts a daemon whose stop file has this text, but not one that `nudge daemon stop` ended. */
async function stopForRemoval(paths: Paths): Promise<void> {
  await stopDaemon(paths);
  replaceFile(paths.stoppedFile, 'setup was removed\n');
}

/** The plugin's daemon takes over the pending nudges. If it fails to start, the plugin's next hook tries again. */
function startPluginDaemon({ command }: InstalledPlugin, env: Env): SetupChange {
  const apply = async () => void (await run(command, ['daemon', 'start'], { env, timeoutMs: START_TIMEOUT_MS }));
  return { summary: "Start the plugin's daemon", apply };
}

export function isTemporary({ dist, env }: Pick<SetupContext, 'dist' | 'env'>): boolean {
  const systemFolder = /^(\/private)?\/(tmp|var\/tmp|var\/folders)\//;
  const runnerCache = /\/(_npx|_cacache|dlx|plugins\/cache)\//;
  const inOwnFolder = Boolean(env.TMPDIR) && dist.startsWith(`${env.TMPDIR?.replace(/\/$/, '')}/`);
  return systemFolder.test(dist) || runnerCache.test(dist) || inOwnFolder;
}

import { randomBytes } from 'node:crypto';
import { basename } from 'node:path';
import type { Launch } from '../../agents/kit.ts';
import { KITS } from '../../agents/kits.ts';
import { errorMessage, removeFile, replaceFile } from '../../system/files.ts';
import type { Env, Paths } from '../../system/paths.ts';
import { identify } from '../../system/process.ts';
import { findProgram } from '../../system/programs.ts';
import { outputOf } from '../../system/run.ts';
import { findTmux } from '../../terminal/tmux/program.ts';
import { RUN_VERSION, type Run, runFiles, saveRun } from './record.ts';
import { paneScript } from './script.ts';
import { onServerOf } from './server.ts';

/** A new server first reads the person's configuration, which may load plugins. */
const START_TIMEOUT_MS = 30_000;
const KEPT = 'NUDGE_KEPT_';
const MAX_FOLDER_IN_NAME = 20;

export interface RunRequest {
  agent: string;
  launch: Launch;
  args: string[];
  folder: string;
  env: Env;
  /** The terminal that is about to attach. */
  size?: { columns: number; rows: number };
}

/** Starts the agent in a detached tmux session, and records it. */
export async function startRun(paths: Paths, { agent, launch, args, folder, size, ...rest }: RunRequest): Promise<Run> {
  const env = withoutSession(withKept(rest.env));
  const program = findTmux(env);
  const file = findProgram(launch.program, env);
  if (!file) throw new Error(`${launch.program} is not on your PATH. Install it, or add its folder to PATH.`);
  const command = [file, ...((await launch.leadingArguments?.(file, args, env)) ?? []), ...args];

  const id = randomBytes(4).toString('hex');
  const name = tmuxName(folder, id);
  const files = runFiles(paths, id);
  // Hooks pass both on, so that events link to the run and the daemon uses the same tmux.
  const agentEnv = { ...env, NUDGE_RUN_ID: id, NUDGE_TMUX_PATH: program };
  replaceFile(files.script, paneScript({ command, folder, env: agentEnv, tmux: program, endingFile: files.ending }));

  const createdAt = Date.now();
  const words = [
    ...['-u', 'new-session', '-d', '-s', name, '-n', agent],
    ...(size?.columns && size.rows ? ['-x', String(size.columns), '-y', String(size.rows)] : []),
    ...['-P', '-F', 'started #{pane_id} #{pane_pid} #{socket_path}', '/bin/sh', files.script],
    ...[';', 'set-option', '-t', `=${name}:`, 'destroy-unattached', 'off'],
  ];
  let run: Run | undefined;
  try {
    const output = await outputOf(program, words, { env, cwd: folder, timeoutMs: START_TIMEOUT_MS });
    const [, pane, pid, socket] = /^started (%\d+) (\d+) (.+)$/m.exec(output) ?? [];
    if (!pane || !socket) throw new Error(`${program} did not start a session.`);
    const tmux = { program, socket, name, pane };
    run = { version: RUN_VERSION, id, agent, project: folder, createdAt, tmux, process: identify(Number(pid)) };
    saveRun(paths, run);
    return run;
  } catch (error) {
    // The first failure is the one to report.
    if (run) await onServerOf(run, [['kill-session', '-t', `=${name}`]], env).catch(() => {});
    removeFile(files.script);
    const what = run ? 'the session could not be recorded, so it was ended' : 'tmux could not start the session';
    throw new Error(`${what}: ${errorMessage(error)}`);
  }
}

/** What our own launcher had to unset for Node's sake arrives as NUDGE_KEPT_NAME. The agent needs it back. */
function withKept(env: Env): Env {
  const entries = Object.entries(env).filter(([name, value]) => value || !name.startsWith(KEPT));
  return Object.fromEntries(
    entries.map(([name, value]) => [name.startsWith(KEPT) ? name.slice(KEPT.length) : name, value]),
  );
}

/** Started from an agent's shell, the new agent must not pass for that one. */
function withoutSession(env: Env): Env {
  const names = ['NUDGE_RUN_ID', ...KITS.flatMap(({ launch }) => launch?.sessionVariables ?? [])];
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));
}

/** Only what tmux neither expands nor reads as part of a target. */
function tmuxName(folder: string, id: string): string {
  const words = basename(folder).slice(0, MAX_FOLDER_IN_NAME).match(/\w+/g) ?? [];
  return ['nudge', ...words, id].join('-');
}

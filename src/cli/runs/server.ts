import type { Env } from '../../system/paths.ts';
import { isInstalled } from '../../system/programs.ts';
import { tmux } from '../../terminal/tmux/command.ts';
import type { Run } from './record.ts';

/** Runs the commands on a run's own server, with the tmux that started it for as long as that is installed. */
export function onServerOf(run: Run, commands: string[][], env: Env): Promise<string> {
  return tmux(commands, serverEnv(run, env));
}

export function serverEnv({ tmux: { program, socket } }: Run, env: Env): Env {
  return { ...env, TMUX: `${socket},0,0`, ...(isInstalled(program, env) && { NUDGE_TMUX_PATH: program }) };
}

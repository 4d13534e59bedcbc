import type { Env } from '../../system/paths.ts';
import { outputOf } from '../../system/run.ts';
import { findTmux } from './program.ts';

/** TMUX is "socket,pid,session", and a socket's path may hold commas. */
export function socketOf(env: Env): string | undefined {
  return /^(.+),\d+,-?\d+$/.exec(env.TMUX ?? '')?.[1];
}

/** Runs the commands in one go, on the server that `env` names. */
export async function tmux(commands: string[][], env: Env, input?: string): Promise<string> {
  const socket = socketOf(env);
  if (!socket) throw new Error('The session is not in tmux.');
  // tmux takes a final semicolon for the end of a command.
  const words = commands.flatMap((command) => [';', ...command.map((word) => word.replace(/;$/, '\\;'))]).slice(1);
  return outputOf(findTmux(env), ['-u', '-S', socket, ...words], { env, input, timeoutMs: 2000 });
}

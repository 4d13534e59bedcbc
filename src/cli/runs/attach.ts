import { execa } from 'execa';
import type { Env } from '../../system/paths.ts';
import { socketOf } from '../../terminal/tmux/command.ts';
import { findTmux } from '../../terminal/tmux/program.ts';
import type { Run } from './record.ts';
import { onServerOf, serverEnv } from './server.ts';

/**
 * Shows a run in this terminal. Inside its own tmux server that is a switch, which returns at once. Anywhere else it
 * lasts until the person detaches or the session ends.
 */
export async function attachRun(run: Run, env: Env): Promise<'switched' | 'left'> {
  const { pane, socket } = run.tmux;
  const onDestroy = ['set-option', '-t', pane, 'detach-on-destroy'];
  if (socketOf(env) === socket) {
    // When the agent ends, the person goes back to where they were, and not out of tmux.
    const commands = [
      ['switch-client', '-t', pane],
      [...onDestroy, 'off'],
    ];
    await onServerOf(run, commands, env);
    return 'switched';
  }
  await onServerOf(run, [[...onDestroy, 'on']], env);
  // The one child with no deadline: it has the terminal for as long as the person likes.
  const { failed, stderr } = await execa(findTmux(serverEnv(run, env)), ['-S', socket, 'attach-session', '-t', pane], {
    env: { ...env, TMUX: undefined, TMUX_PANE: undefined },
    extendEnv: false,
    stdio: ['inherit', 'inherit', 'pipe'],
    reject: false,
  });
  if (failed) throw new Error(`tmux: ${stderr || 'its client ended abnormally'}`);
  return 'left';
}

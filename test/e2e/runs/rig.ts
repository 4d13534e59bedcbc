// The tmux server that `nudge run` finds by default, moved into the scratch folder, and terminals to attach from.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { identify } from '../../../src/system/process.ts';
import { dist } from '../../rig/home.ts';
import { locate } from '../../rig/needs.ts';
import { createTmux, killTrees } from '../../rig/tmux.ts';

export function runsIn(home, { config = '' } = {}, onFinished = onTestFinished) {
  const root = join(home.root, 'terminals');
  mkdirSync(root);
  home.env.TMUX_TMPDIR = home.root;
  writeFileSync(join(home.home, '.tmux.conf'), `set -g base-index 1\nsetw -g pane-base-index 1\n${config}\n`);
  const terminals = createTmux({ root, env: home.env });
  const tmux = (...args) =>
    execFileSync(locate('tmux'), ['-u', ...args], { env: home.env, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  onFinished(async () => {
    const { stdout: pid } = await home.exec(locate('tmux'), ['display-message', '-p', '#{pid}']);
    await Promise.all([terminals.dispose(), killTrees(pid ? [identify(Number(pid))] : [])]);
  });
  const cli = [process.execPath, join(dist(), 'cli.js')];
  /** Runs a command in a terminal that is not inside tmux, as far as the command can tell. */
  const terminal = (command, env = {}) =>
    terminals.open(['/usr/bin/env', '-u', 'TMUX', '-u', 'TMUX_PANE', ...command], { cwd: home.project, env });
  return {
    tmux,
    cli,
    terminal,
    /** The shell says how the command exited, and keeps the terminal open. */
    nudgeInTerminal: (args, env = {}) =>
      terminal(['/bin/sh', '-c', '"$@"; echo "exit $?"; read -r _', 'sh', ...cli, ...args], env),
    list: async (...flags) => JSON.parse((await home.nudge(['sessions', 'list', '--json', ...flags])).stdout),
  };
}

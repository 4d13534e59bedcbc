// A container with pids of its own, made by bubblewrap. It sees the same files, and ends with its HOME.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { shellQuote } from '../../src/system/shell-quote.ts';
import { dist } from './home.ts';
import { until } from './until.ts';

export const OWN_PIDS = ['--dev-bind', '/', '/', '--unshare-pid', '--proc', '/proc', '--die-with-parent'];

export const hasContainers = () => spawnSync('bwrap', [...OWN_PIDS, 'true']).status === 0;

/** `mounts` are further arguments for bubblewrap. */
export function startContainer(home, mounts = []) {
  home.installLauncher();
  const shell = home.exec('bwrap', [...OWN_PIDS, ...mounts, '/bin/sh'], { buffer: false });
  let output = '';
  shell.stdout.on('data', (chunk) => {
    output += chunk;
  });

  /** Resolves with what the script printed. */
  async function run(script) {
    const end = randomUUID();
    output = '';
    shell.stdin.write(`{ ${script}\n} </dev/null; echo ${end}\n`);
    await until(() => output.includes(end));
    return output.split(end)[0].trimEnd();
  }
  async function destroy() {
    shell.stdin.end();
    await shell;
  }
  home.onDispose(destroy);
  return {
    run,
    destroy,
    nudge: (args) => run([process.execPath, join(dist(), 'cli.js'), ...args].map(shellQuote).join(' ')),
    /** A hook of a Claude Code session, whose client is the container's shell. */
    send(id, event, fields) {
      const payload = JSON.stringify({ session_id: id, cwd: home.project, hook_event_name: event, ...fields });
      const env = `CLAUDE_CODE_SESSION_ID=${id} CLAUDE_CODE_ENTRYPOINT=cli CLAUDE_CODE_SESSION_ATTENDED=1 CLAUDE_PID=$$`;
      return run(`printf %s ${shellQuote(payload)} | ${env} ${shellQuote(home.paths.launcher)} claude`);
    },
  };
}

// The far end of a link: passes bytes between the standard streams and this machine's daemon.
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { daemonStatus } from '../../link/client.ts';
import { awaitDaemon } from '../../link/daemon.ts';
import { openStream } from '../../link/stream.ts';
import { findPaths } from '../../system/paths.ts';
import { CliError } from '../cli-error.ts';
import { refuseAgents } from '../person-only.ts';

export function registerServe(link: Command): void {
  link
    .command('serve')
    .description("serve this machine's sessions on the standard streams; the machine that links to it runs this")
    .action(serve);
}

async function serve(): Promise<void> {
  const { env, stdin, stdout } = process;
  const paths = findPaths(env);
  await refuseAgents(paths, env);
  if (!existsSync(paths.stoppedFile)) await awaitDaemon(paths, env);
  // `nudge daemon run`, as under a service manager, leaves that file in place.
  else if (!(await daemonStatus(paths)))
    throw new CliError('the daemon was told to stop. Run `nudge daemon start` on that machine.');
  const daemon = await openStream(paths, 'link');
  stdin.pipe(daemon, { end: false });
  daemon.pipe(stdout);
  const hasDeskLeft = await new Promise<boolean>((resolve) => {
    for (const event of ['end', 'error']) stdin.on(event, () => resolve(true));
    for (const event of ['close', 'error']) daemon.on(event, () => resolve(false));
  });
  if (!hasDeskLeft) console.error('nudge: the daemon has closed the link.');
  // Output that a frozen desk never reads would keep the process alive.
  process.exit(hasDeskLeft ? 0 : 1);
}

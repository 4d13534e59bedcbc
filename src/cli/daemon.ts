import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import { daemonStatus } from '../link/client.ts';
import { startDaemon, stopDaemon } from '../link/daemon.ts';
import { distFolder } from '../system/package.ts';
import { findPaths } from '../system/paths.ts';
import { configInForce } from './config-in-force.ts';

export function register(program: Command): void {
  const daemon = program.command('daemon').description('manage the background process that speaks');
  const paths = () => findPaths(process.env);

  daemon
    .command('start')
    .description('start it, and let hooks restart it')
    .action(async () => {
      configInForce(paths());
      const { pid } = await startDaemon(paths(), process.env);
      console.log(`The daemon is running, pid ${pid}.`);
    });

  daemon
    .command('stop')
    .description('stop it until `nudge daemon start` or `nudge setup`')
    .action(async () => {
      const wasRunning = await stopDaemon(paths());
      console.log(
        `The daemon ${wasRunning ? 'has stopped' : 'was not running'}. It stays off until \`nudge daemon start\`.`,
      );
    });

  daemon
    .command('status')
    .description('say whether it runs; exit 1 if it does not')
    .option('--json', 'print it as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const status = await daemonStatus(paths());
      const stopped = existsSync(paths().stoppedFile);
      process.exitCode = status ? 0 : 1;
      if (json) {
        const { pid = null, version = null, startedAt } = status ?? {};
        const since = startedAt === undefined ? null : new Date(startedAt).toISOString();
        console.log(JSON.stringify({ running: status !== undefined, pid, version, since, stopped }, null, 2));
      } else if (status) {
        console.log(`The daemon is running, pid ${status.pid}.`);
      } else {
        console.log(`The daemon is not running. ${stopped ? '`nudge daemon start`' : 'The next hook'} starts it.`);
      }
    });

  daemon
    .command('run')
    .description('run it in this terminal, printing what it does')
    // In this very process, so that a service manager's pid and signals are the daemon's.
    .action(() => import(pathToFileURL(join(distFolder, 'daemon.js')).href));
}

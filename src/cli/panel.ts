import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { canOpenPage, openPage } from '../desktop/open-page.ts';
import { callDaemon } from '../link/client.ts';
import { startDaemon } from '../link/daemon.ts';
import { forgetPanelKey } from '../link/panel-address.ts';
import { errorCode, errorMessage } from '../system/files.ts';
import { findPaths, type Paths } from '../system/paths.ts';
import { CliError } from './cli-error.ts';

const CALL_TIMEOUT_MS = 10_000;

export function register(program: Command): void {
  program
    .command('panel')
    .description('open the page where you answer prompts and see every session')
    .option('--url', 'print its address, which is a secret, and open nothing')
    .option('--reset', 'shut every browser out, by giving the address a new key')
    .action(panel);
}

async function panel(options: { url?: boolean; reset?: boolean }): Promise<void> {
  const paths = findPaths(process.env);
  if (options.reset) {
    await reset(paths);
    if (!options.url) return console.log('Every browser is shut out. Run `nudge panel` to let one in again.');
  }
  if (existsSync(paths.stoppedFile)) {
    throw new CliError('the daemon serves the panel, and it was told to stop. Run `nudge daemon start`.');
  }
  await startDaemon(paths, process.env);
  const { url, file } = await callDaemon(paths, 'panel', {}, CALL_TIMEOUT_MS).catch((error: unknown) => {
    throw new CliError(`could not start the panel: ${errorMessage(error)}`);
  });
  if (options.url) return console.log(url);
  if (!canOpenPage(process.env)) {
    const { port } = new URL(url);
    console.log(url);
    console.error(
      `There is no desktop here. On your own computer, run this with HOST as this machine, then open the address:\n  ssh -N -L ${port}:127.0.0.1:${port} HOST`,
    );
    return;
  }
  await openPage(file, process.env).catch((error: unknown) => {
    throw new CliError(`could not open a browser (${errorMessage(error)}). \`nudge panel --url\` prints the address.`);
  });
}

/** A daemon that is not running finds the key gone when it starts. */
async function reset(paths: Paths): Promise<void> {
  forgetPanelKey(paths);
  await callDaemon(paths, 'panel', {}, CALL_TIMEOUT_MS).catch((error: unknown) => {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ECONNREFUSED') return;
    throw new CliError(
      `browsers may still be let in (${errorMessage(error)}). Run \`nudge daemon stop\`, then \`nudge daemon start\`.`,
    );
  });
}

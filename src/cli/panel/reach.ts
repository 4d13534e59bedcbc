// Reaching the daemon that serves the panel.
import { existsSync } from 'node:fs';
import { callDaemon } from '../../link/client.ts';
import { startDaemon } from '../../link/daemon.ts';
import { errorCode, errorMessage } from '../../system/files.ts';
import type { Paths } from '../../system/paths.ts';
import { CliError } from '../cli-error.ts';

type PanelCall = 'panel' | 'panelDevices';

const CALL_TIMEOUT_MS = 10_000;

/** Starts the daemon if need be. */
export async function askDaemon<Type extends PanelCall>(paths: Paths, type: Type) {
  if (existsSync(paths.stoppedFile)) {
    throw new CliError('the daemon serves the panel, and it was told to stop. Run `nudge daemon start`.');
  }
  await startDaemon(paths, process.env);
  return callDaemon(paths, type, {}, CALL_TIMEOUT_MS).catch((error: unknown) => {
    throw new CliError(`could not start the panel: ${errorMessage(error)}`);
  });
}

/** Of keys that have been removed. A daemon that is not running finds them gone when it starts. */
export async function tellDaemon(paths: Paths, type: PanelCall): Promise<void> {
  await callDaemon(paths, type, {}, CALL_TIMEOUT_MS).catch((error: unknown) => {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ECONNREFUSED') return;
    throw new CliError(
      `browsers may still be let in (${errorMessage(error)}). Run \`nudge daemon stop\`, then \`nudge daemon start\`.`,
    );
  });
}

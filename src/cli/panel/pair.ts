import { randomBytes } from 'node:crypto';
import { MINUTE } from '../../core/duration.ts';
import { changeOutside, type Outside, readOutside } from '../../link/panel-devices.ts';
import type { Paths } from '../../system/paths.ts';
import { poll } from '../../system/poll.ts';
import { CliError } from '../cli-error.ts';
import { catchInterruption } from '../interruption.ts';
import { drawQr } from '../qr.ts';
import { EXAMPLE, parseAddress, proxyAdvice } from './address.ts';
import { askDaemon } from './reach.ts';

/** Long enough to set the proxy up as well. */
const VALID_MINUTES = 10;
/** The daemon signs with every key for each visitor, strangers included. */
const MAX_DEVICES = 20;

export async function pair(paths: Paths, givenAddress: string | undefined, givenName?: string): Promise<void> {
  const name = givenName?.trim().toLowerCase();
  if (name !== undefined && !/^[\p{L}\d][\p{L}\p{M}\d '._-]{0,39}$/u.test(name)) {
    throw new CliError('expected a name of up to 40 letters and digits, such as "work-phone".');
  }
  const wanted = givenAddress === undefined ? undefined : parseAddress(givenAddress);
  changeOutside(paths, (outside) => readyFor(outside, wanted));
  await askDaemon(paths, 'panelDevices');

  const interrupted = catchInterruption();
  const invitation = {
    key: randomBytes(32).toString('base64url'),
    name,
    expiresAt: Date.now() + VALID_MINUTES * MINUTE,
  };
  changeOutside(paths, (outside) => outside && { ...outside, invitation });
  const { address, port, lostPort, devices: before = [] } = readOutside(paths) ?? {};
  if (!address || !port) throw new CliError('could not start the panel: its address was not stored.');
  const url = `${address}/#${invitation.key}`;
  if (lostPort) console.log(`Another program took port ${lostPort}, so your proxy has to be changed.`);
  console.log(`${proxyAdvice(address, port)}\n`);
  if (process.stdout.isTTY) console.log(`${drawQr(url)}\n`);
  console.log(
    `${process.stdout.isTTY ? 'Scan the code, or open' : 'Open'} this in the device's usual browser:\n  ${url}`,
  );
  console.log(
    `It works once, within ${VALID_MINUTES} minutes. Whoever opens it can read and answer every session. Ctrl-C cancels.`,
  );

  const isOnShow = (outside?: Outside) => outside?.invitation?.key === invitation.key;
  await poll(() => interrupted.aborted || !isOnShow(readOutside(paths)), VALID_MINUTES * MINUTE);
  changeOutside(paths, (outside) => (outside && isOnShow(outside) ? { ...outside, invitation: undefined } : outside));
  const device = readOutside(paths)?.devices.find(({ key }) => before.every((known) => known.key !== key));
  if (!device) throw new CliError('no device was paired, and the code no longer works.');
  console.log(`\nPaired as ${device.name}. \`nudge panel revoke\` with that name shuts it out.`);
}

function readyFor(outside: Outside | undefined, address = outside?.address): Outside {
  if (!address)
    throw new CliError(`name the HTTPS address that your proxy serves, as in \`nudge panel pair ${EXAMPLE}\`.`);
  const { devices = [] } = outside ?? {};
  if (devices.length > 0 && address !== outside?.address) {
    throw new CliError(
      `the panel has one outside address, and devices are paired at ${outside?.address}. Revoke them first.`,
    );
  }
  if (devices.length >= MAX_DEVICES) throw new CliError(`${MAX_DEVICES} devices are paired. Revoke one first.`);
  return { ...outside, address, devices };
}

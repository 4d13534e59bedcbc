import { formatDuration } from '../../core/duration.ts';
import { changeOutside, readOutside } from '../../link/panel-devices.ts';
import type { Paths } from '../../system/paths.ts';
import { CliError } from '../cli-error.ts';
import { alignColumns } from '../columns.ts';
import { tellDaemon } from './reach.ts';

export function describeDevices(paths: Paths): string {
  const outside = readOutside(paths);
  if (!outside?.devices.length) return 'No device is paired. `nudge panel pair` pairs one.';
  const ago = (at: number) => `${formatDuration(Math.max(0, Date.now() - at))} ago`;
  const rows = outside.devices.map(({ name, pairedAt, seenAt }) => [name, ago(pairedAt), ago(seenAt)]);
  const route = `They open ${outside.address}, which your proxy passes to http://127.0.0.1:${outside.port}.`;
  return [...alignColumns([['NAME', 'PAIRED', 'LAST SEEN'], ...rows]), '', route].join('\n');
}

export async function revoke(paths: Paths, given: string): Promise<void> {
  const name = given.trim().toLowerCase();
  changeOutside(paths, (outside) => {
    if (!outside?.devices.some((device) => device.name === name)) {
      throw new CliError('no device has that name. `nudge panel devices` lists them.');
    }
    return { ...outside, devices: outside.devices.filter((device) => device.name !== name) };
  });
  await tellDaemon(paths, 'panelDevices');
  console.log(`${name} is shut out.`);
}

export async function revokeAll(paths: Paths): Promise<void> {
  if (!readOutside(paths)) return;
  changeOutside(paths, (outside) => outside && { ...outside, devices: [], invitation: undefined });
  await tellDaemon(paths, 'panelDevices');
}

import { readOutside } from '../../link/panel-devices.ts';
import type { Check } from '../../system/check.ts';
import type { Paths } from '../../system/paths.ts';

export function checkDevices(paths: Paths): Check[] {
  const { address, port, lostPort, devices = [] } = readOutside(paths) ?? {};
  const name = 'Paired devices';
  if (lostPort) {
    const detail = `another program took port ${lostPort}, so ${address} may lead to it. Every device was revoked`;
    const fix = `Point your proxy at http://127.0.0.1:${port}, clear that site's data on each device, and run \`nudge panel pair\`.`;
    return [{ name, status: 'warn', detail, fix }];
  }
  const detail = `${devices.map((device) => device.name).join(', ')}, at ${address}`;
  return devices.length > 0 ? [{ name, status: 'ok', detail }] : [];
}

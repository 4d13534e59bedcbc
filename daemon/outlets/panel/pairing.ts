// What a pairing, a visit and a change of port do to the stored devices.
import type { Outside } from '../../../src/link/panel-devices.ts';

const KINDS = ['iPhone', 'iPad', 'Android', 'Windows', 'Mac', 'Linux'];

export const openInvitation = (outside: Outside | undefined, now: number) =>
  outside?.invitation && now < outside.invitation.expiresAt ? outside.invitation : undefined;

/** The invitation is used up. */
export function paired(
  outside: Outside,
  { key, userAgent }: { key: string; userAgent?: string },
  now: number,
): Outside {
  const { address, port, devices, invitation } = outside;
  const base = invitation?.name ?? KINDS.find((kind) => userAgent?.includes(kind))?.toLowerCase() ?? 'device';
  let name = base;
  for (let count = 2; devices.some((device) => device.name === name); count++) name = `${base}-${count}`;
  return { address, port, devices: [...devices, { name, key, pairedAt: now, seenAt: now }] };
}

export const seen = (outside: Outside, key: string, now: number): Outside => ({
  ...outside,
  devices: outside.devices.map((device) => (device.key === key ? { ...device, seenAt: now } : device)),
});

/** The proxy still leads to the old port. Whoever has that may have served a device a page that can use its key. */
export function atPort(outside: Outside, port: number): Outside {
  if (outside.port === port) return outside;
  return { address: outside.address, port, devices: [], lostPort: outside.port };
}

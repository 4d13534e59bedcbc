// The devices that may open the panel at its outside address. The commands and the daemon both change the file.
import { readJson, removeFile, replaceFile } from '../system/files.ts';
import { asObject, asText } from '../system/json.ts';
import { withLock } from '../system/lock.ts';
import type { Paths } from '../system/paths.ts';
import { asPort } from './panel-address.ts';

export interface Device {
  name: string;
  key: string;
  pairedAt: number;
  seenAt: number;
}

export interface Outside {
  /** An https origin. */
  address: string;
  /** Where the person's proxy leads. The daemon chooses it. */
  port?: number;
  devices: Device[];
  /** The one-time secret of the QR code on show. */
  invitation?: { key: string; name?: string; expiresAt: number };
  /** The port to which the proxy led when the daemon found it taken. It stays until the next pairing. */
  lostPort?: number;
}

const isKey = (key: unknown) => typeof key === 'string' && /^[\w+/-]{43}=?$/.test(key);

function isDevice(value: unknown): value is Device {
  const { name, key, pairedAt, seenAt } = asObject(value);
  return typeof name === 'string' && isKey(key) && typeof pairedAt === 'number' && typeof seenAt === 'number';
}

/** A damaged part is left out, which lets nobody in. */
export function readOutside(paths: Paths): Outside | undefined {
  const { address, port, devices, invitation, lostPort } = asObject(readJson(paths.panelDevicesFile));
  if (typeof address !== 'string' || !URL.canParse(address)) return undefined;
  const { key, name, expiresAt } = asObject(invitation);
  return {
    address,
    port: asPort(port),
    devices: Array.isArray(devices) ? devices.filter(isDevice) : [],
    invitation:
      isKey(key) && typeof expiresAt === 'number' ? { key: String(key), name: asText(name), expiresAt } : undefined,
    lostPort: asPort(lostPort),
  };
}

export function changeOutside(paths: Paths, change: (outside: Outside | undefined) => Outside | undefined): void {
  withLock(`${paths.locks}/panel-devices`, () => {
    const before = readOutside(paths);
    const after = change(before);
    if (!after || after === before) return;
    // On a full disk the write fails, and a key that it was to drop must still be gone.
    if (after.devices.length < (before?.devices.length ?? 0)) writeOrRemove(paths.panelDevicesFile, after);
    else replaceFile(paths.panelDevicesFile, JSON.stringify(after));
  });
}

function writeOrRemove(file: string, outside: Outside): void {
  try {
    replaceFile(file, JSON.stringify(outside));
  } catch {
    removeFile(file);
  }
}

export const hasDevices = (paths: Paths): boolean => Boolean(readOutside(paths)?.devices.length);

/** Where a paired device finds the card of a wait or a finished turn. It holds no key. Undefined while none is paired. */
export function cardAddress(paths: Paths, session: string, about: string): string | undefined {
  const outside = readOutside(paths);
  return outside?.devices.length ? `${outside.address}/?${new URLSearchParams({ card: session, about })}` : undefined;
}

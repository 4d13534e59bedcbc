// The panel's port and key, which outlast the daemon so that its address does.
import { readJson, removeFile, replaceFile } from '../system/files.ts';
import { asObject } from '../system/json.ts';
import type { Paths } from '../system/paths.ts';

export interface PanelAddress {
  port: number;
  key: string;
}

export const asPort = (port: unknown) =>
  typeof port === 'number' && Number.isInteger(port) && port >= 1024 && port <= 65_535 ? port : undefined;

/** A part that is missing or damaged is left out. */
export function readPanelAddress(paths: Paths): Partial<PanelAddress> {
  const { port: stored, key } = asObject(readJson(paths.panelAddressFile));
  const port = asPort(stored);
  if (!port) return {};
  return typeof key === 'string' && /^[\w-]{43}$/.test(key) ? { port, key } : { port };
}

export function savePanelAddress(paths: Paths, address: Partial<PanelAddress>): void {
  // On a full disk the write fails, and the key that it was to replace must still be gone.
  removeFile(paths.panelAddressFile);
  replaceFile(paths.panelAddressFile, JSON.stringify(address));
}

/** The daemon makes a new key when it next reads the file. */
export function forgetPanelKey(paths: Paths): void {
  const { port } = readPanelAddress(paths);
  if (port) savePanelAddress(paths, { port });
}

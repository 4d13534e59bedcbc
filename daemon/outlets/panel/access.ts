// The way to the panel: its server, which keeps its address from its first use on, and the page that leads a browser there.
import { openPage } from '../../../src/desktop/open-page.ts';
import { readPanelAddress, savePanelAddress } from '../../../src/link/panel-address.ts';
import { readOutside } from '../../../src/link/panel-devices.ts';
import { removeFile, replaceFile } from '../../../src/system/files.ts';
import { distFolder } from '../../../src/system/package.ts';
import type { Env } from '../../../src/system/paths.ts';
import type { PanelBackend } from '../../../src/ui/panel-protocol.ts';
import type { Context } from '../../context.ts';
import type { OutsideServer } from './outside.ts';
import type { PanelServer } from './server.ts';

export interface PanelAccess {
  /** `file` leads to `url`. A browser is given the file, because every local user can read a program's arguments. */
  address(): Promise<{ url: string; file: string }>;
  /** Listens again if the panel has been used before, since a tab may be waiting. */
  resume(): Promise<void>;
  /** Serves the stored devices and no others, if there is an outside address. */
  followDevices(): Promise<void>;
  /** In the browser of the desktop that `env` names. Rejects with the cause. */
  open(env: Env): Promise<void>;
  close(): Promise<void>;
}

export function createPanelAccess(context: Context, backend: PanelBackend): PanelAccess {
  const { paths, log } = context;
  const assets = `${distFolder}/panel`;
  let outside: Promise<OutsideServer> | undefined;
  const file = paths.panelFile;
  let server: Promise<PanelServer> | undefined;
  /** The key that was last seen in the file. The server keeps it only while the file does. */
  let storedKey: string | undefined;
  let closed = false;

  async function start(): Promise<PanelServer> {
    // A daemon whose panel was never opened does not pay for the server's modules.
    const { startPanelServer } = await import('./server.ts');
    const last = readPanelAddress(paths);
    const started = await startPanelServer(backend, { assets, last });
    if (last.port && last.port !== started.port) log('panel', `port ${last.port} is taken, so it has a new address`);
    storedKey = last.key;
    return started;
  }

  /** The server, in step with the stored address. */
  async function listening(): Promise<PanelServer> {
    if (closed) throw new Error('the daemon is stopping');
    server ??= start().catch((error: unknown) => {
      server = undefined;
      throw error;
    });
    const running = await server;
    const stored = readPanelAddress(paths);
    if (stored.key !== running.key) {
      if (running.key === storedKey) running.reset();
      savePanelAddress(paths, { port: running.port, key: running.key });
      storedKey = running.key;
    }
    return running;
  }

  async function followDevices(): Promise<void> {
    if (closed || (!outside && !readOutside(paths))) return;
    outside ??= import('./outside.ts')
      .then(({ startOutsideServer }) => startOutsideServer(context, backend, assets))
      .catch((error: unknown) => {
        outside = undefined;
        throw error;
      });
    (await outside).follow();
  }

  async function address() {
    const { url } = await listening();
    replaceFile(file, pageLeadingTo(url));
    return { url, file };
  }

  return {
    address,
    async resume() {
      await Promise.all([readPanelAddress(paths).port && listening(), followDevices()]);
    },
    followDevices,
    open: async (env) => openPage((await address()).file, { ...process.env, ...env }),
    async close() {
      closed = true;
      await (await outside?.catch(() => undefined))?.close();
      const running = await server?.catch(() => undefined);
      if (!running) return;
      removeFile(file);
      await running.close();
    },
  };
}

function pageLeadingTo(url: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="0; url=${url}">
<title>Nudge</title>
<a href="${url}">Open the panel</a>
</html>
`;
}

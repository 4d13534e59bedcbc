// The way to the panel: its server, started at first use, and the page that leads a browser there.
import { openPage } from '../../../src/desktop/open-page.ts';
import { removeFile, replaceFile } from '../../../src/system/files.ts';
import { distFolder } from '../../../src/system/package.ts';
import type { Env } from '../../../src/system/paths.ts';
import type { PanelBackend } from '../../../src/ui/panel-protocol.ts';
import type { Context } from '../../context.ts';
import { type PanelServer, startPanelServer } from './server.ts';

export interface PanelAccess {
  /** `file` leads to `url`. A browser is given the file, because every local user can read a program's arguments. */
  address(): Promise<{ url: string; file: string }>;
  /** In the browser of the desktop that `env` names. Rejects with the cause. */
  open(env: Env): Promise<void>;
  close(): Promise<void>;
}

export function createPanelAccess({ paths }: Context, backend: PanelBackend): PanelAccess {
  const file = paths.panelFile;
  let server: Promise<PanelServer> | undefined;
  let closed = false;

  async function address() {
    if (closed) throw new Error('the daemon is stopping');
    server ??= startPanelServer(backend, { assets: `${distFolder}/panel` }).catch((error: unknown) => {
      server = undefined;
      throw error;
    });
    const { url } = await server;
    replaceFile(file, pageLeadingTo(url));
    return { url, file };
  }

  return {
    address,
    open: async (env) => openPage((await address()).file, { ...process.env, ...env }),
    async close() {
      closed = true;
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

// The panel for this machine's own browsers and its popover, which share one key.
import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { PanelAddress } from '../../../src/link/panel-address.ts';
import type { PanelBackend } from '../../../src/ui/panel-protocol.ts';
import { readAssets } from './assets.ts';
import { type Gate, startListener } from './listener.ts';
import { serveTab } from './tab.ts';

export interface PanelServer extends Readonly<PanelAddress> {
  /** The key is its fragment, which a browser sends to no server. */
  readonly url: string;
  /** Takes a new key, and hangs up on every page. */
  reset(): void;
  close(): Promise<void>;
}

const newKey = () => randomBytes(32).toString('base64url');

/** At the `last` address if its port is free. Whoever has that port may have met a browser, so a new port has a new key. */
export async function startPanelServer(
  backend: PanelBackend,
  { assets, last = {} }: { assets: string; last?: Partial<PanelAddress> },
): Promise<PanelServer> {
  const gate: Gate = {
    originOf: ({ headers }) => `http://${headers.host}`,
    whyRefused,
    keys: () => ({ keys: [key] }),
    admit: (socket) => serveTab(socket, backend),
  };
  const { port, hangUp, close } = await startListener(readAssets(assets), gate, last.port);
  let key = (port === last.port && last.key) || newKey();

  return {
    port,
    get key() {
      return key;
    },
    get url() {
      return `http://127.0.0.1:${port}/#${key}`;
    },
    reset() {
      key = newKey();
      hangUp();
    },
    close,
  };
}

/** Host stops a site that points its own name at this machine. Origin stops every other page. */
function whyRefused({ headers: { host, origin }, socket }: IncomingMessage): string | undefined {
  if (host !== `127.0.0.1:${socket.localPort}` && host !== `localhost:${socket.localPort}`) {
    return `The panel answers only at 127.0.0.1:${socket.localPort}. For another address, run \`nudge panel pair\`.`;
  }
  return origin === undefined || origin === `http://${host}` ? undefined : 'Only the panel itself may ask.';
}

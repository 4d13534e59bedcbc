// The panel's page and its WebSocket, on loopback.
import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { WebSocketServer } from 'ws';
import type { PanelAddress } from '../../../src/link/panel-address.ts';
import { errorCode } from '../../../src/system/files.ts';
import type { PanelBackend } from '../../../src/ui/panel-protocol.ts';
import { LINK_PATH, MAX_MESSAGE_BYTES } from '../../../src/ui/panel-wire.ts';
import { type PageAssets, readAssets } from './assets.ts';
import { exchangeProofs, whyRefused } from './requests.ts';
import { serveTab } from './tab.ts';

export interface PanelServer extends Readonly<PanelAddress> {
  /** The key is its fragment, which a browser sends to no server. */
  readonly url: string;
  /** Takes a new key, and hangs up on every page. */
  reset(): void;
  close(): Promise<void>;
}

const HEADERS = {
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-DNS-Prefetch-Control': 'off',
};

/** Not every WebKit takes 'self' to cover a WebSocket. */
const policyFor = (host = '') =>
  `default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self' ws://${host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;

const LIMITS = { headersTimeout: 5000, requestTimeout: 10_000, connectionsCheckingInterval: 5000 };
/** More than the WebSockets that browsers allow themselves, so that it bounds only a flood. */
const MAX_CONNECTIONS = 1000;
/** Below the ports that Linux and macOS hand out by themselves, one of which could be in use by chance at the next start. */
const PORTS = [20_000, 30_000] as const;
const MOST_PORTS_TRIED = 20;

const newKey = () => randomBytes(32).toString('base64url');

/** At the `last` address if its port is free. Whoever has that port may have met a browser, so a new port has a new key. */
export async function startPanelServer(
  backend: PanelBackend,
  { assets, last = {} }: { assets: string; last?: Partial<PanelAddress> },
): Promise<PanelServer> {
  const page = readAssets(assets);
  const server = createServer(LIMITS, (request, response) => serveAsset(page, request, response));
  server.maxConnections = MAX_CONNECTIONS;
  const port = await listen(server, last.port);
  let key = (port === last.port && last.key) || newKey();
  // A connection that could not be accepted must not end the daemon.
  server.on('error', () => {});

  const sockets = new WebSocketServer({
    noServer: true,
    path: LINK_PATH,
    maxPayload: MAX_MESSAGE_BYTES,
    // A call can come in one packet with the proof, and must find its listener in place.
    allowSynchronousEvents: false,
    verifyClient: ({ req }, decide) => decide(!whyRefused(req), 403),
  });
  server.on('upgrade', (request, stream, head) =>
    sockets.handleUpgrade(request, stream, head, (socket) => {
      const popover = new URLSearchParams(request.url?.split('?')[1]).has('popover');
      socket.on('error', () => {});
      exchangeProofs(socket, { origin: `http://${request.headers.host}`, key, build: page.build })
        .then(() => socket.readyState === socket.OPEN && serveTab(socket, backend, { popover }))
        .catch(() => socket.terminate());
    }),
  );
  function hangUp(): void {
    for (const socket of sockets.clients) socket.terminate();
  }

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
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
        hangUp();
      }),
  };
}

async function listen(server: Server, port = randomInt(...PORTS), tries = MOST_PORTS_TRIED): Promise<number> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return port;
  } catch (error) {
    if (errorCode(error) !== 'EADDRINUSE' || tries === 1) throw error;
    return listen(server, undefined, tries - 1);
  }
}

function serveAsset({ byPath }: PageAssets, request: IncomingMessage, response: ServerResponse): ServerResponse {
  const send = (status: number, type: string, content: string | Buffer) =>
    response.writeHead(status, { ...HEADERS, 'Content-Type': `${type}; charset=utf-8` }).end(content);
  const refusal = whyRefused(request);
  if (refusal) return send(403, 'text/plain', refusal);
  const asset = /^(GET|HEAD)$/.test(request.method ?? '') && byPath.get(request.url?.split('?')[0] ?? '');
  if (!asset) return send(404, 'text/plain', 'There is no such page.');
  response.setHeader('Content-Security-Policy', policyFor(request.headers.host));
  return send(200, asset.type, asset.content);
}

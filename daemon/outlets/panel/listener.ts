// One port on loopback, which serves the page to anyone whom its gate hears, and the link to those who hold a key.
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { errorCode } from '../../../src/system/files.ts';
import { LINK_PATH, MAX_MESSAGE_BYTES } from '../../../src/ui/panel-wire.ts';
import type { PageAssets } from './assets.ts';
import { exchangeProofs, type HeldKeys, type Proven } from './proofs.ts';

export interface Gate {
  /** The page's origin, as a browser that sent this request has it. */
  originOf(request: IncomingMessage): string;
  whyRefused(request: IncomingMessage): string | undefined;
  keys(): HeldKeys;
  /** Takes a page that has proved itself, or throws. */
  admit(socket: WebSocket, proven: Proven, request: IncomingMessage): void;
}

export interface PageListener {
  readonly port: number;
  hangUp(): void;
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
const policyFor = (origin: string) =>
  `default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self' ${origin.replace(/^http/, 'ws')}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;

const LIMITS = { headersTimeout: 5000, requestTimeout: 10_000, connectionsCheckingInterval: 5000 };
/** More than the WebSockets that browsers allow themselves, so that it bounds only a flood. */
const MAX_CONNECTIONS = 1000;
/** Beyond this the oldest goes, so that strangers who hold connections open keep nobody out. */
export const MAX_UNPROVEN = 256;
const MAX_UNPROVEN_BYTES = 4096;
/** Below the ports that Linux and macOS hand out by themselves, one of which could be in use by chance at the next start. */
const PORTS = [20_000, 30_000] as const;
const MOST_PORTS_TRIED = 20;

/** On `lastPort` if that is free. */
export async function startListener(page: PageAssets, gate: Gate, lastPort?: number): Promise<PageListener> {
  const server = createServer(LIMITS, (request, response) => serveAsset(page, gate, request, response));
  server.maxConnections = MAX_CONNECTIONS;
  const unproven = new Set<Duplex>();
  server.on('connection', (stream) => {
    unproven.add(stream.on('close', () => unproven.delete(stream)));
    const [oldest] = unproven;
    if (unproven.size > MAX_UNPROVEN && oldest) unproven.delete(oldest.destroy());
  });
  const port = await listen(server, lastPort);
  // A connection that could not be accepted must not end the daemon.
  server.on('error', () => {});

  const sockets = new WebSocketServer({
    noServer: true,
    path: LINK_PATH,
    maxPayload: MAX_MESSAGE_BYTES,
    // A call can come in one packet with the proof, and must find its listener in place.
    allowSynchronousEvents: false,
    verifyClient: ({ req }, decide) => decide(!gate.whyRefused(req), 403),
  });
  async function meet(socket: WebSocket, stream: Duplex, request: IncomingMessage): Promise<void> {
    let bytes = 0;
    const count = ({ length }: Buffer) => {
      bytes += length;
      if (bytes > MAX_UNPROVEN_BYTES) socket.terminate();
    };
    stream.on('data', count);
    const proven = await exchangeProofs(socket, { origin: gate.originOf(request), build: page.build, ...gate.keys() });
    unproven.delete(stream.off('data', count));
    if (socket.readyState === socket.OPEN) gate.admit(socket, proven, request);
  }
  server.on('upgrade', (request, stream, head) =>
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => {});
      meet(socket, stream, request).catch(() => socket.terminate());
    }),
  );
  function hangUp(): void {
    for (const socket of sockets.clients) socket.terminate();
  }

  return {
    port,
    hangUp,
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

function serveAsset({ byPath }: PageAssets, gate: Gate, request: IncomingMessage, response: ServerResponse) {
  const send = (status: number, type: string, content: string | Buffer) =>
    response.writeHead(status, { ...HEADERS, 'Content-Type': `${type}; charset=utf-8` }).end(content);
  const refusal = gate.whyRefused(request);
  if (refusal) return send(403, 'text/plain', refusal);
  const asset = /^(GET|HEAD)$/.test(request.method ?? '') && byPath.get(request.url?.split('?')[0] ?? '');
  if (!asset) return send(404, 'text/plain', 'There is no such page.');
  response.setHeader('Content-Security-Policy', policyFor(gate.originOf(request)));
  return send(200, asset.type, asset.content);
}

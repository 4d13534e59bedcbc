// The panel's page and its calls, on loopback and behind a token.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorMessage } from '../../../src/system/files.ts';
import type { PanelBackend } from '../../../src/ui/panel-protocol.ts';
import { checkSource, checkToken, Refusal, readJsonBody } from './requests.ts';
import { streamState } from './state-stream.ts';

export interface PanelServer {
  /** The token is its fragment, which a browser sends to no server. */
  url: string;
  close(): Promise<void>;
}

const ASSETS = new Map([
  ['/', { file: 'index.html', type: 'text/html' }],
  ['/index.html', { file: 'index.html', type: 'text/html' }],
  ['/panel.js', { file: 'panel.js', type: 'text/javascript' }],
  ['/panel.css', { file: 'panel.css', type: 'text/css' }],
]);

const CALLS = ['GET /api/state', 'GET /api/conversation', 'POST /api/action'];

const JSON_TYPE = { 'Content-Type': 'application/json; charset=utf-8' };
const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-DNS-Prefetch-Control': 'off',
};

/** The timeouts are for what a client sends. An answer, such as the stream, takes as long as it takes. */
const LIMITS = { headersTimeout: 5000, requestTimeout: 10_000, connectionsCheckingInterval: 5000 };
const MAX_CONNECTIONS = 64;

export async function startPanelServer(backend: PanelBackend, { assets }: { assets: string }): Promise<PanelServer> {
  // A daemon whose panel is never opened does not pay for these.
  const [{ createServer }, { randomBytes }] = await Promise.all([import('node:http'), import('node:crypto')]);
  const token = randomBytes(32).toString('base64url');

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    checkSource(request);
    const [path = '', query] = request.url?.split('?') ?? [];
    const asset = request.method === 'GET' && ASSETS.get(path);
    if (asset) {
      const content = await readFile(`${assets}/${asset.file}`).catch(() => {
        throw new Refusal(500, `The panel's ${asset.file} cannot be read. Install voice-nudge again.`);
      });
      response.writeHead(200, { 'Content-Type': `${asset.type}; charset=utf-8` }).end(content);
      return;
    }
    const call = `${request.method} ${path}`;
    if (!CALLS.includes(call)) throw new Refusal(404, 'There is no such page.');
    checkToken(request, token);
    const asked = new URLSearchParams(query);
    if (path === '/api/state') return streamState(backend, response, { popover: asked.has('popover') });
    const result =
      path === '/api/conversation'
        ? await backend.conversation(asked.get('session') ?? '', asked.get('version') ?? undefined)
        : await backend.act(await readJsonBody(request));
    if (result) response.writeHead(200, JSON_TYPE).end(JSON.stringify(result));
    else response.writeHead(204).end();
  }

  const server = createServer(LIMITS, (request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    serve(request, response).catch((error: unknown) => refuse(response, error));
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // A connection that could not be accepted must not end the daemon.
  server.on('error', () => {});

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/#${token}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function refuse(response: ServerResponse, error: unknown): void {
  if (response.headersSent) {
    response.destroy();
    return;
  }
  response
    .writeHead(error instanceof Refusal ? error.status : 409, JSON_TYPE)
    .end(JSON.stringify({ error: errorMessage(error) }));
}

// What the scripted models have in common, whatever their wire format.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`;

export function sendJson(response: ServerResponse, status: number, body: object, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

export async function listen(serve: (incoming: IncomingMessage, response: ServerResponse) => Promise<unknown>) {
  // A client that is killed mid-request ends the body early.
  const server = createServer((incoming, response) => serve(incoming, response).catch(() => response.destroy()));
  // An idle connection that the server closes just as the client reuses it would cost a retry.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    server,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * One conversation. A turn is a list of steps, or else a refusal.
 * A request that finds no turn left stays open until one is scripted, like a model that is still thinking.
 */
export function scripted<Request, Turn>(
  send: (response: ServerResponse, turn: Turn, request: Request) => unknown,
  messagesOf: (request: Request) => unknown[],
) {
  const turns: Turn[] = [];
  const requests: Request[] = [];
  let open: { request: Request; response: ServerResponse } | undefined;
  // A client may retry after any error, so a refusal stands until the test scripts something else.
  let refusing: Turn | undefined;

  function answer() {
    if (!open || open.response.destroyed) return;
    const turn = turns.shift() ?? refusing;
    if (!turn) return;
    refusing = Array.isArray(turn) ? undefined : turn;
    void send(open.response, turn, open.request);
    open = undefined;
  }

  return {
    requests,
    /** Everything in the latest request's messages, as JSON text. */
    heard: () => JSON.stringify(requests.slice(-1).flatMap(messagesOf)),
    /** Whether a request is waiting for its turn. */
    isAsked: () => open !== undefined && !open.response.destroyed,
    script(...more: Turn[]) {
      refusing = undefined;
      turns.push(...more);
      answer();
    },
    receive(request: Request, response: ServerResponse) {
      requests.push(request);
      open = { request, response };
      answer();
    },
  };
}

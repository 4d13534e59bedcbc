// Whom the panel's server hears: a request from its own address, and then a page that holds the key.
import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import { type Meeting, statementOf } from '../../../src/ui/panel-wire.ts';

const PROVE_WITHIN_MS = 10_000;

/** Host stops a site that points its own name at this machine. Origin stops every other page. */
export function whyRefused({ headers: { host, origin }, socket }: IncomingMessage): string | undefined {
  if (host !== `127.0.0.1:${socket.localPort}` && host !== `localhost:${socket.localPort}`) {
    return `The panel answers only at 127.0.0.1:${socket.localPort}.`;
  }
  return origin === undefined || origin === `http://${host}` ? undefined : 'Only the panel itself may ask.';
}

/** The daemon proves itself first. Rejects unless the page then does. */
export async function exchangeProofs(
  socket: WebSocket,
  { origin, key, build }: { origin: string; key: string; build: string },
): Promise<void> {
  const signal = AbortSignal.timeout(PROVE_WITHIN_MS);
  const next = async () => JSON.parse(String((await once(socket, 'message', { signal }))[0]));
  const { nonce } = await next();
  if (typeof nonce !== 'string') throw new Error('no nonce');
  const meeting: Meeting = { origin, pageNonce: nonce, daemonNonce: randomBytes(32).toString('base64') };
  const proofBy = (speaker: 'page' | 'daemon') => createHmac('sha256', key).update(statementOf(speaker, meeting));
  socket.send(JSON.stringify({ nonce: meeting.daemonNonce, proof: proofBy('daemon').digest('base64'), build }));
  const { proof } = await next();
  if (!timingSafeEqual(Buffer.from(String(proof), 'base64'), proofBy('page').digest())) throw new Error('wrong proof');
}

// The daemon's half of the exchange of proofs.
import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import type { WebSocket } from 'ws';
import { type Greeting, type Meeting, type Speaker, statementOf } from '../../../src/ui/panel-wire.ts';

export interface HeldKeys {
  keys: string[];
  /** The secret of a QR code. */
  invitation?: string;
}

export interface Proven {
  key: string;
  /** What the page keeps in place of `key`, if that is an invitation. */
  deviceKey: string;
}

const PROVE_WITHIN_MS = 10_000;

/** The daemon proves itself first. Rejects unless the page then does. */
export async function exchangeProofs(
  socket: WebSocket,
  { origin, keys, invitation, build }: HeldKeys & { origin: string; build: string },
): Promise<Proven> {
  const deadline = setTimeout(() => socket.terminate(), PROVE_WITHIN_MS);
  const next = () =>
    new Promise((resolve, reject) => socket.once('message', resolve).once('close', reject)).then((data) =>
      JSON.parse(String(data)),
    );
  try {
    const { nonce } = await next();
    if (typeof nonce !== 'string') throw new Error('no nonce');
    const meeting: Meeting = { origin, pageNonce: nonce, daemonNonce: randomBytes(32).toString('base64') };
    const proofBy = (speaker: Speaker, key: string) =>
      createHmac('sha256', key).update(statementOf(speaker, meeting)).digest();
    const own = (key: string) => proofBy('daemon', key).toString('base64');
    const [proof, ...others] = keys.map(own);
    const offer = invitation && own(invitation);
    const greeting: Greeting = { nonce: meeting.daemonNonce, proof, others, invitation: offer, build, at: Date.now() };
    socket.send(JSON.stringify(greeting));
    const given = Buffer.from(String((await next()).proof), 'base64');
    const key = [...keys, invitation].find((each) => each && timingSafeEqual(given, proofBy('page', each)));
    if (!key) throw new Error('wrong proof');
    return { key, deviceKey: proofBy('device', key).toString('base64') };
  } finally {
    clearTimeout(deadline);
  }
}

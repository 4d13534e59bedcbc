// What a request to the panel's server must be.
import type { IncomingMessage } from 'node:http';

const MAX_BODY_BYTES = 1024 * 1024;

export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Host stops a site that points its own name at this machine. Origin stops every other page. */
export function checkSource({ headers: { host, origin }, socket }: IncomingMessage): void {
  if (host !== `127.0.0.1:${socket.localPort}` && host !== `localhost:${socket.localPort}`) {
    throw new Refusal(403, `The panel answers only at 127.0.0.1:${socket.localPort}.`);
  }
  if (origin !== undefined && origin !== `http://${host}`) throw new Refusal(403, 'Only the panel itself may ask.');
}

export function checkToken({ headers }: IncomingMessage, token: string): void {
  const { timingSafeEqual } = process.getBuiltinModule('node:crypto');
  const [given, wanted] = [Buffer.from(headers.authorization ?? ''), Buffer.from(`Bearer ${token}`)];
  if (given.length === wanted.length && timingSafeEqual(given, wanted)) return;
  throw new Refusal(401, 'This address is incomplete or out of date. Run `nudge panel` again.');
}

export async function readJsonBody(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  // The excess is read and dropped, or the sender would see a broken connection in place of the reason.
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES) throw new Refusal(413, 'That is too long to send.');
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new Refusal(400, 'The request is not JSON.');
  }
}

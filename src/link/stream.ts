import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { Paths } from '../system/paths.ts';
import { type Reply, type StreamCall, withSocketPath } from './protocol.ts';

const TIMEOUT_MS = 10_000;

/** Makes a call whose connection carries on as a stream, and resolves with what follows the reply. */
export async function openStream(paths: Paths, type: StreamCall): Promise<Socket> {
  const socket = withSocketPath(paths.socket, (path) => connect({ path }));
  socket.setTimeout(TIMEOUT_MS, () => socket.destroy(new Error('the daemon did not answer in time')));
  socket.write(`${JSON.stringify({ type })}\n`);
  let line = '';
  // Byte by byte, so that nothing of the stream is taken with the reply.
  while (!line.endsWith('\n')) {
    const byte: Buffer | null = socket.read(1);
    if (byte) line += byte.toString('latin1');
    else if (socket.readableEnded || socket.destroyed) throw new Error('the connection closed');
    else await Promise.race([once(socket, 'readable'), once(socket, 'close')]);
  }
  const reply: Reply<null> = JSON.parse(line);
  if ('error' in reply) throw new Error(reply.error);
  return socket.setTimeout(0);
}

import { connect } from 'node:net';
import type { Paths } from '../system/paths.ts';
import { type Calls, type DaemonStatus, type Reply, readMessage, withSocketPath } from './protocol.ts';

/** Rejects when the daemon is not there, does not answer in time, or refuses. */
export async function callDaemon<Type extends keyof Calls>(
  paths: Paths,
  type: Type,
  request: Calls[Type]['request'],
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<Calls[Type]['reply']> {
  const socket = withSocketPath(paths.socket, (path) => connect({ path, signal }));
  const timer = setTimeout(() => socket.destroy(new Error('the daemon did not answer in time')), timeoutMs);
  try {
    socket.write(`${JSON.stringify({ type, ...request })}\n`);
    // A request comes back with the files that it would change, so a reply can be longer than any call.
    const reply = (await readMessage(socket, Infinity)) as Reply<Calls[Type]['reply']>;
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  } finally {
    clearTimeout(timer);
    socket.destroy();
  }
}

const STATUS_TIMEOUT_MS = 3000;

/** Undefined when no daemon answers. */
export function daemonStatus(paths: Paths): Promise<DaemonStatus | undefined> {
  return callDaemon(paths, 'status', {}, STATUS_TIMEOUT_MS).catch(() => undefined);
}

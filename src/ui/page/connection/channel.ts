// One WebSocket to the daemon, from the exchange of proofs to its close.
import { createBirpc } from 'birpc';
import { applyChange } from '../../panel-changes.ts';
import type { PanelState } from '../../panel-protocol.ts';
import {
  type CallName,
  type DaemonEnd,
  type Greeting,
  MAX_MESSAGE_BYTES,
  type PageEnd,
  RPC_OPTIONS,
} from '../../panel-wire.ts';
import { importKey, newNonce, proofBy, provenKey } from './proof.ts';

/** A call left the page, and the link broke or froze before its result. It may have been carried out. */
export class Interrupted extends Error {}

export const NOT_ANSWERING = 'The daemon is not answering.';
/** Leaves room for what birpc puts round a call. */
const MAX_ARGUMENT_BYTES = MAX_MESSAGE_BYTES - 1024;

export interface Channel {
  /** Rejects with a sentence for the person. Unless that is an `Interrupted`, the daemon will never carry the call out. */
  call(name: CallName, args: unknown[]): Promise<unknown>;
  /** Rejects every call that has no result yet. */
  interrupt(): void;
}

interface Listeners {
  /** The server holds `key`, and its clock is `aheadMs` ahead. Nothing but a nonce has been sent before this. */
  onProven?(key: CryptoKey, server: { build: string; aheadMs: number }): void;
  onState(state: PanelState): void;
}

/** Resolves with `unproven` if the server holds none of `keys`, and with `closed` if it goes before that is known. */
export async function openChannel(
  socket: WebSocket,
  keys: CryptoKey[],
  { onProven, onState }: Listeners,
): Promise<Channel | 'unproven' | 'closed'> {
  const next = <Type extends 'open' | 'message'>(type: Type) =>
    new Promise<WebSocketEventMap[Type] | undefined>((resolve) => {
      socket.addEventListener(type, resolve, { once: true });
      socket.addEventListener('close', () => resolve(undefined));
    });
  if (!(await next('open'))) return 'closed';
  const pageNonce = newNonce();
  const sentAt = Date.now();
  socket.send(JSON.stringify({ nonce: pageNonce }));
  const greeting = await next('message');
  if (!greeting) return 'closed';
  const { nonce, proof, others, invitation, build, at } = parseGreeting(greeting.data);
  // Only a difference that the journey cannot explain counts.
  const aheadMs = Math.min(Number(at) - sentAt, Math.max(0, Number(at) - Date.now())) || 0;
  const meeting = { origin: new URL(socket.url.replace(/^ws/, 'http')).origin, pageNonce, daemonNonce: String(nonce) };
  const invited = await provenKey(keys, meeting, [invitation]);
  const key = invited ?? (await provenKey(keys, meeting, [proof, others].flat()));
  if (!key) return 'unproven';
  const lasting = invited ? await importKey(await proofBy('device', invited, meeting)) : key;
  socket.send(JSON.stringify({ proof: await proofBy('page', key, meeting) }));
  onProven?.(lasting, { build: String(build), aheadMs });
  return channelOn(socket, onState);
}

function parseGreeting(text: string): { [Key in keyof Greeting]?: unknown } {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

function channelOn(socket: WebSocket, onState: Listeners['onState']): Channel {
  let state: PanelState | undefined;
  const own: PageEnd = {
    beat() {},
    update(change) {
      const next = applyChange(state, change);
      state = next;
      // A fault in drawing it is the page's own. birpc would hand it to the daemon.
      queueMicrotask(() => onState(next));
    },
  };
  const daemon = createBirpc<DaemonEnd, PageEnd>(own, {
    ...RPC_OPTIONS,
    post: (text) => socket.send(text),
    on: (hear) => socket.addEventListener('message', ({ data }) => hear(data)),
  });
  const interrupt = () =>
    void daemon.$rejectPendingCalls(({ method, reject }) =>
      reject(method === 'ping' ? new Error(NOT_ANSWERING) : new Interrupted('The daemon stopped answering.')),
    );
  socket.addEventListener('close', interrupt);

  async function call(name: CallName, args: unknown[]): Promise<unknown> {
    if (new Blob([JSON.stringify(args)]).size > MAX_ARGUMENT_BYTES) throw new Error('That is too long to send.');
    if (socket.readyState !== socket.OPEN) throw new Error(NOT_ANSWERING);
    // A call to a frozen daemon would lie in its socket, and be carried out whenever it woke.
    await daemon.ping();
    const result = await daemon.call(name, args);
    if ('refusal' in result) throw new Error(result.refusal);
    return result.value;
  }
  return { call, interrupt };
}

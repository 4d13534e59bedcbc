// The panel for paired devices, behind the person's own HTTPS proxy. It has a port to itself, because a proxy's request
// can look just like a local one. So no header decides which keys count, and strangers cannot crowd the desk out.
import type { WebSocket } from 'ws';
import { MINUTE } from '../../../src/core/duration.ts';
import { changeOutside, readOutside } from '../../../src/link/panel-devices.ts';
import type { PanelBackend } from '../../../src/ui/panel-protocol.ts';
import type { Context } from '../../context.ts';
import { parseAction } from './actions.ts';
import { readAssets } from './assets.ts';
import { type Gate, startListener } from './listener.ts';
import { atPort, openInvitation, paired, seen } from './pairing.ts';
import { serveTab } from './tab.ts';

export interface OutsideServer {
  /** Takes up the stored address, and hangs up on the devices that are no longer stored. */
  follow(): void;
  close(): Promise<void>;
}

export async function startOutsideServer(
  { paths, log, attempt }: Pick<Context, 'paths' | 'log' | 'attempt'>,
  backend: PanelBackend,
  assets: string,
): Promise<OutsideServer> {
  const keyOf = new Map<WebSocket, string>();
  const isPaired = (key: string) => readOutside(paths)?.devices.some((device) => device.key === key);
  const see = (key: string) =>
    attempt('panel', () => changeOutside(paths, (outside) => outside && seen(outside, key, Date.now())));
  const last = readOutside(paths);
  let address = last?.address ?? '';

  const gate: Gate = {
    originOf: () => address,
    // Some proxies pass Host on and some rewrite it.
    whyRefused: ({ headers: { origin = address } }) =>
      origin === address ? undefined : 'Only the panel itself may ask.',
    keys() {
      const outside = readOutside(paths);
      return {
        keys: outside?.devices.map(({ key }) => key) ?? [],
        invitation: openInvitation(outside, Date.now())?.key,
      };
    },
    admit(socket, { key: proven, deviceKey }, { headers }) {
      let key = proven;
      changeOutside(paths, (outside) => {
        if (!outside || openInvitation(outside, Date.now())?.key !== proven) return outside;
        key = deviceKey;
        return paired(outside, { key, userAgent: headers['user-agent'] }, Date.now());
      });
      if (!isPaired(key)) throw new Error('it was revoked, or its invitation was used, while it proved itself');
      if (key !== proven) log('panel', 'a device was paired');
      keyOf.set(socket, key);
      socket.on('close', () => keyOf.delete(socket));
      serveTab(
        socket,
        forDevice(backend, () => see(key)),
      );
    },
  };
  const { port, close } = await startListener(readAssets(assets), gate, last?.port);
  if (last?.port && last.port !== port) log('panel', `port ${last.port} is taken, so every device is revoked`);

  function follow(): void {
    for (const [socket, key] of keyOf) if (!isPaired(key)) socket.terminate();
    changeOutside(paths, (outside) => outside && atPort(outside, port));
    address = readOutside(paths)?.address ?? '';
  }
  try {
    follow();
  } catch (error) {
    // The keys that a stranger's port has spoilt are still stored.
    await close();
    throw error;
  }
  return { follow, close };
}

function forDevice(backend: PanelBackend, onSeen: () => void): PanelBackend {
  return {
    subscribe(listener) {
      const unsubscribe = backend.subscribe(listener);
      const timer = setInterval(onSeen, MINUTE);
      onSeen();
      return () => {
        clearInterval(timer);
        unsubscribe();
      };
    },
    conversation: (session, knownVersion) => backend.conversation(session, knownVersion),
    toolCall: (session, item) => backend.toolCall(session, item),
    outcome: (id) => backend.outcome(id),
    async act(given) {
      const action = parseAction(given);
      if (action.do === 'jump' || action.do === 'open-link') throw new Error('That can only be done at the desk.');
      return backend.act(action);
    },
  };
}

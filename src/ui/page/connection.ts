import { effect } from '@preact/signals';
import type { PanelState } from '../panel-protocol.ts';
import { act, connect, daemon, link, state } from './connection/index.ts';

export { act };
export type Act = typeof act;
export type Disconnection = 'stopped' | 'no-token';

export function follow(onState: (state: PanelState) => void): Promise<Disconnection> {
  connect();
  state.subscribe((next) => next && onState(next));
  return new Promise((resolve) =>
    effect(() => {
      if (link.value === 'no-key') resolve('no-token');
      if (link.value === 'down' || link.value === 'shut-out') resolve('stopped');
    }),
  );
}

export const readConversation = (session: string, version: string, _signal: AbortSignal) =>
  daemon.conversation(session, version).catch(() => undefined);

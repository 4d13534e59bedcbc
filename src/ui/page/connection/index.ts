// The page's link to the daemon.
import { signal } from '@preact/signals';
import type { PanelAction, PanelBackend, PanelState, PopoverReport } from '../../panel-protocol.ts';
import { follow, readConversation, act as send } from '../connection.ts';

/** `shut-out`: the server does not hold this browser's key. It was reset, or it is a stranger's, and the page cannot tell which. */
export type Link = 'connecting' | 'live' | 'down' | 'frozen' | 'no-key' | 'shut-out';

type Calls = Omit<PanelBackend, 'subscribe' | 'act'>;
export type Daemon = {
  [Name in keyof Calls]: (...args: Parameters<Calls[Name]>) => Promise<Awaited<ReturnType<Calls[Name]>>>;
};

/** A call left the page, and the link broke or froze before its result. It may have been carried out. */
export class Interrupted extends Error {}

/** The last one stays while the link is down. */
export const state = signal<PanelState | undefined>(undefined);
export const link = signal<Link>('connecting');

export function connect(): void {
  void follow((next) => {
    state.value = next;
    link.value = 'live';
  }).then((ending) => {
    link.value = ending === 'stopped' ? 'down' : 'no-key';
  });
}

/** Rejects with a sentence for the person. */
export const act = (action: PanelAction | PopoverReport): Promise<void> => send(action);

export const daemon = {
  conversation: (session: string, version = '') => readConversation(session, version, new AbortController().signal),
} as Daemon;

// The WebSocket between the panel's page and the daemon. Each proves that it holds the key, and then they call each other:
//   page → { nonce }    daemon → Greeting    page → { proof }
import type { Delta } from './panel-changes.ts';
import type { PanelBackend } from './panel-protocol.ts';

export const LINK_PATH = '/link';
export const MAX_MESSAGE_BYTES = 1024 * 1024;
/** The daemon sets the pace, because a hidden tab's timers are slowed and its messages are not. */
export const BEAT_MS = 1500;

export interface Meeting {
  /** Where the page believes that it is. A proof that is relayed from another address is thus no proof. */
  origin: string;
  pageNonce: string;
  daemonNonce: string;
}

export interface Greeting {
  nonce: string;
  /** One for each key that the daemon holds. A page of any version finds the desk's key in `proof`. */
  proof?: string;
  others: string[];
  /** The proof for the secret of a QR code that is on show. */
  invitation?: string;
  build: string;
  /** The daemon's clock. */
  at: number;
}

/** The `device`'s proof is never sent. Both ends work it out from an invitation, and it is that device's key from then on. */
export type Speaker = 'page' | 'daemon' | 'device';

/** A proof is the HMAC-SHA-256 of this, in base64. */
export const statementOf = (speaker: Speaker, { origin, pageNonce, daemonNonce }: Meeting): string =>
  JSON.stringify(['voice-nudge panel', speaker, origin, pageNonce, daemonNonce]);

export type CallName = Exclude<keyof PanelBackend, 'subscribe'>;
/** `refusal` is a sentence for the person. */
export type CallResult = { value?: unknown } | { refusal: string };

export interface DaemonEnd {
  ping(): void;
  call(name: CallName, args: unknown[]): Promise<CallResult>;
}

export interface PageEnd {
  beat(): void;
  /** From the last state on this connection. The first is the whole. */
  update(change: Delta): void;
}

/** For birpc. Each end watches the other's silence, so a call takes as long as it takes. */
export const RPC_OPTIONS = { serialize: JSON.stringify, deserialize: JSON.parse, timeout: -1 };

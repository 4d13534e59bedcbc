// The page's half of the exchange of proofs.
import { type Meeting, type Speaker, statementOf } from '../../panel-wire.ts';

const bytesOf = (text: string) => new TextEncoder().encode(text);
const toBase64 = (bytes: Uint8Array) => btoa(String.fromCharCode(...bytes));

/** No script can read it back, not even one that a stranger serves at this address. */
export const importKey = (text: string): Promise<CryptoKey> =>
  crypto.subtle.importKey('raw', bytesOf(text), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);

export const newNonce = (): string => toBase64(crypto.getRandomValues(new Uint8Array(32)));

export async function proofBy(speaker: Speaker, key: CryptoKey, meeting: Meeting): Promise<string> {
  return toBase64(new Uint8Array(await crypto.subtle.sign('HMAC', key, bytesOf(statementOf(speaker, meeting)))));
}

/** The one of `keys` that the server has shown that it holds. */
export async function provenKey(
  keys: CryptoKey[],
  meeting: Meeting,
  proofs: unknown[],
): Promise<CryptoKey | undefined> {
  for (const key of keys) if (proofs.includes(await proofBy('daemon', key, meeting))) return key;
  return undefined;
}

// The keys that this page may try: the one from its address, and the one that let this browser in before.
import { createStore, get, set } from 'idb-keyval';
import { importKey } from './proof.ts';

const NAME = 'nudge-key';

export function createKeys({ isPopover }: { isPopover: boolean }) {
  // The popover's web view ends with its daemon, and on macOS, storing a CryptoKey goes through the keychain.
  const store = isPopover ? undefined : createStore(NAME, 'keys');
  const read = async () => store && get<CryptoKey>(NAME, store);
  const write = async (key: CryptoKey) => store && set(NAME, key, store);
  let given: Promise<CryptoKey> | undefined;
  let proven: CryptoKey | undefined;

  return {
    /** Takes the fragment out of the address, so that a bookmark does not hold it. */
    takeFromAddress(): void {
      const text = location.hash.slice(1) || (isPopover && sessionStorage.getItem(NAME));
      if (!text) return;
      if (isPopover) sessionStorage.setItem(NAME, text);
      given = importKey(text);
      history.replaceState(history.state, '', location.pathname + location.search);
    },
    /** Storage is read each time, since another tab may have been let in. Without storage, a key lasts until a reload. */
    async all(): Promise<CryptoKey[]> {
      const stored = await read().catch(() => undefined);
      return [stored, proven, await given].filter((key) => key instanceof CryptoKey);
    },
    /** Only a key that the daemon holds is stored, so an address that is out of date shuts nobody out. */
    async keep(key: CryptoKey): Promise<void> {
      proven = key;
      await write(key).catch(() => {});
    },
  };
}

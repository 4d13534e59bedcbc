// Carbon's hot keys take a key from every application, and need no permission. Their documented handler is a C
// callback, which the bridge cannot make. But AppKit also passes each press on as a system-defined event.
import { cocoa, crash, guarded, keep, objc } from './bridge.ts';
import type { Id, NSEvent } from './cocoa.ts';

export type Key = 'enter' | 'escape';

/** kVK_Return, kVK_ANSI_KeypadEnter and kVK_Escape. */
const KEYS: [number, Key][] = [
  [36, 'enter'],
  [76, 'enter'],
  [53, 'escape'],
];
const SYSTEM_DEFINED = 14;
const [PRESSED, RELEASED] = [6, 9];
/** 'Ndge' */
const SIGNATURE = 0x4e646765;
const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** The bridge reads no bytes, and this engine has no `atob`. */
function littleEndian(base64: string): number {
  const digits = [...base64.replace(/=/g, '')];
  const bits = digits.map((digit) => BASE64.indexOf(digit).toString(2).padStart(6, '0')).join('');
  return (bits.match(/.{8}/g) ?? []).reduceRight((sum, byte) => sum * 256 + Number.parseInt(byte, 2), 0);
}

/** The reference is held as a number, since that is how an event names it. */
function register(code: number): number {
  const out = cocoa.NSMutableData.dataWithLength(8);
  // EventHotKeyID's two 32-bit fields travel in one register.
  const id = code * 2 ** 32 + SIGNATURE;
  const status = Number(cocoa.RegisterEventHotKey(code, 0, id, cocoa.GetApplicationEventTarget(), 0, out.mutableBytes));
  if (status !== 0) throw new Error(`macOS refused the hot key with error ${status}`);
  return littleEndian(out.base64EncodedStringWithOptions(0).js ?? '');
}

/** Returns the switch. It takes all of the keys, or none and throws. `pressedAt` is in seconds of uptime. */
export function createHotKeys(onKey: (key: Key, pressedAt: number) => void): (take: boolean) => void {
  const [uint32, uint64, pointer] = ['unsigned int', 'unsigned long long', 'void *'];
  objc.bindFunction('GetApplicationEventTarget', [pointer, []]);
  objc.bindFunction('RegisterEventHotKey', ['int', [uint32, uint32, uint64, pointer, uint32, pointer]]);
  objc.bindFunction('UnregisterEventHotKey', ['int', [uint64]]);

  const taken = new Map<number, { key: Key; down: boolean }>();
  let monitor: Id | undefined;
  const onEvent = keep(
    guarded((event: NSEvent) => {
      const subtype = Number(event.subtype);
      const hotKey = taken.get(Number(event.data1));
      if (hotKey && (subtype === PRESSED || subtype === RELEASED)) {
        if (subtype === PRESSED && !hotKey.down) onKey(hotKey.key, event.timestamp);
        hotKey.down = subtype === PRESSED;
      }
      return event;
    }),
  );

  function release() {
    for (const reference of taken.keys()) {
      // Exiting is the only other way to give the person their Enter key back.
      if (Number(cocoa.UnregisterEventHotKey(reference)) !== 0) crash('A hot key could not be released.');
    }
    taken.clear();
    if (monitor) cocoa.NSEvent.removeMonitor(monitor);
    monitor = undefined;
  }

  return (take) => {
    if (!take) return release();
    if (monitor) return;
    try {
      monitor = cocoa.NSEvent.addLocalMonitorForEventsMatchingMaskHandler(1 << SYSTEM_DEFINED, onEvent);
      for (const [code, key] of KEYS) taken.set(register(code), { key, down: false });
    } catch (error) {
      release();
      throw error;
    }
  };
}

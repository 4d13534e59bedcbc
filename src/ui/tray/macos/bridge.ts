// How Cocoa calls back into the helper. Constants are written as numbers throughout, since the bridge lacks some of
// their names and gives others as strings.
import type { Bridge, Cocoa, Id, NSTimer } from './cocoa.ts';

declare const $: Cocoa;
declare const ObjC: Bridge;

export const cocoa = $;
export const objc = ObjC;

export const UTF8 = 4;

export const uptime = () => $.NSProcessInfo.processInfo.systemUptime;

/** Cocoa does not retain targets, delegates and observers, and the bridge releases what JavaScript forgets. */
const kept: unknown[] = [];
export function keep<T>(object: T): T {
  kept.push(object);
  return object;
}

/** An error must not unwind into Cocoa. Exiting frees the keys, and the daemon starts another helper. */
export function guarded<Args extends unknown[], Result>(callback: (...args: Args) => Result) {
  return (...args: Args): Result => {
    try {
      return callback(...args);
    } catch (error) {
      return crash(String(error));
    }
  };
}

export function crash(reason: string): never {
  $.NSFileHandle.fileHandleWithStandardError.writeData($(`${reason}\n`).dataUsingEncoding(UTF8));
  return $.exit(1);
}

/** An object that answers these selectors, which take objects and return nothing. A name can be used once. */
export function listener(name: string, callbacks: Record<string, (...objects: never[]) => void>): Id {
  const className = `Nudge${name}Listener` as const;
  const methods: Parameters<Bridge['registerSubclass']>[0]['methods'] = {};
  for (const [selector, callback] of Object.entries(callbacks)) {
    const takes = [...selector.matchAll(/:/g)].map(() => 'id');
    methods[selector] = { types: ['void', takes], implementation: guarded(callback) };
  }
  ObjC.registerSubclass({ name: className, superclass: 'NSObject', methods });
  return keep(($[className] as NonNullable<Cocoa[typeof className]>).alloc.init);
}

/** Sends `tick:` to the target, also while a menu is open. */
export function startTimer(target: Id, seconds: number, { repeats = false, label = '' }): NSTimer {
  const timer = $.NSTimer.timerWithTimeIntervalTargetSelectorUserInfoRepeats(
    seconds,
    target,
    'tick:',
    $(label),
    repeats,
  );
  $.NSRunLoop.currentRunLoop.addTimerForMode(timer, $.NSRunLoopCommonModes);
  return timer;
}

// Which application is in front, and when a key last went down. Neither needs a permission, and no key is seen.
import type { InputFacts } from '../protocol.ts';
import { cocoa, listener, startTimer, uptime } from './bridge.ts';
import type { NSTimer } from './cocoa.ts';
import { send } from './pipe.ts';

const HARDWARE = 1;
const KEY_DOWN = 10;
const POLL_SECONDS = 0.05;
/** Two readings of one key's time differ by less, and a hot key's event arrives sooner. */
const SLACK_SECONDS = 0.02;

function lastKeyDown() {
  const count = Number(cocoa.CGEventSourceCounterForEventType(HARDWARE, KEY_DOWN));
  return { count, at: uptime() - cocoa.CGEventSourceSecondsSinceLastEventType(HARDWARE, KEY_DOWN) };
}

function facts(typedAt: number): InputFacts {
  const app = cocoa.NSWorkspace.sharedWorkspace.frontmostApplication;
  return {
    ...(app.isNil() ? {} : { front: app.bundleIdentifier.js, frontPid: Number(app.processIdentifier) }),
    typedAgoMs: Math.max(0, Math.round((uptime() - typedAt) * 1000)),
  };
}

export function createInput() {
  let timer: NSTimer | undefined;
  let seen = lastKeyDown();
  let frontPid: number | undefined;

  function report(now: InputFacts) {
    frontPid = now.frontPid;
    send({ type: 'input', ...now });
  }
  const poller = listener('Typing', {
    'tick:'() {
      const last = lastKeyDown();
      // A single key this fresh may be a hot key whose event is on its way.
      const undecided = last.count === seen.count + 1 && uptime() - last.at < SLACK_SECONDS;
      const typed = !undecided && (last.count !== seen.count || last.at - seen.at > SLACK_SECONDS);
      if (typed) seen = last;
      const now = facts(last.at);
      if (typed || now.frontPid !== frontPid) report(now);
    },
  });

  return {
    watch(on: boolean): void {
      if (on === Boolean(timer)) return;
      void timer?.invalidate;
      timer = on ? startTimer(poller, POLL_SECONDS, { repeats: true }) : undefined;
      if (!on) return;
      seen = lastKeyDown();
      report(facts(seen.at));
    },
    /** Leaves out the key pressed then, but only when it is surely the one key since the last look. */
    before(pressedAt: number): InputFacts {
      const last = lastKeyDown();
      const alone = last.count === seen.count + 1 && Math.abs(last.at - pressedAt) < SLACK_SECONDS;
      return facts(alone ? seen.at : last.at);
    },
  };
}

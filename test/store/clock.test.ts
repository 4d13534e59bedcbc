// The daemon's own memory, after the wall clock is set back.
import { expect, onTestFinished, test, vi } from 'vitest';
import { Holds } from '../../daemon/host/holds.ts';
import { Places } from '../../daemon/places.ts';
import { HOUR } from '../../src/core/duration.ts';
import { deliver, dialog, timed } from '../core/steps.ts';
import { scratchHome } from '../rig/scratch.ts';

function setClockBack() {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - HOUR });
  onTestFinished(() => vi.useRealTimers());
}

test('a held prompt still expires', async () => {
  const session = deliver(timed([dialog('push')]));
  const sessions = { onReviewed() {}, review: () => ({ session }), latest: new Map([['s', session]]) };
  const context = { paths: scratchHome().paths, log() {}, attempt: (_what, work) => work() };
  const holds = new Holds(context, sessions, new Places(), () => {});
  const hold = { session: 's', news: session.waits[0].id, request: { kind: 'permission' }, expireAfterMs: 50 };
  const result = holds.take(hold, new AbortController().signal);
  setClockBack();
  expect(await result).toEqual({ ended: 'expired' });
});

test('a new desktop is still learned', () => {
  const places = new Places();
  places.learn({ origin: { env: { DISPLAY: ':1' } }, savedAt: Date.now() });
  setClockBack();
  places.learn({ origin: { env: { DISPLAY: ':2' } }, savedAt: Date.now() });
  expect(places.desktop).toEqual({ DISPLAY: ':2' });
});

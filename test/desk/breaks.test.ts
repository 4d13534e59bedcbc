// What a desk does about a link that goes down and comes back.
import { expect, onTestFinished, test, vi } from 'vitest';
import { Newcomers } from '../../daemon/desk/newcomers.ts';
import { linkNotice } from '../../daemon/outlets/link-notice.ts';
import { HOUR, MINUTE } from '../../src/core/duration.ts';
import { prompt, stop } from '../core/steps.ts';
import { sampleView } from '../rig/pretend-host.ts';
import { deskAtZero } from './rig.ts';

test('a wait is fresh from when its link first tells of it, unless it is older than the link or one of a flood', () => {
  const newcomers = new Newcomers(HOUR);
  const toldAt = (id, at, now) => newcomers.date(sampleView(id, at), now).waits[0].toldAt;
  expect(toldAt('old', MINUTE, 3 * HOUR)).toBe(MINUTE);
  expect(toldAt('missed', 2 * HOUR, 3 * HOUR)).toBe(3 * HOUR);
  expect(toldAt('missed', 2 * HOUR, 4 * HOUR)).toBe(3 * HOUR);
  const flood = Array.from({ length: 500 }, (_each, index) => toldAt(`s${index}`, 5 * HOUR, 5 * HOUR));
  expect(flood.filter((at) => at === 5 * HOUR)).toHaveLength(50);
});

test.for([
  ['had counted it', true],
  ['never got it', false],
])('a reminder whose receipt is lost is spoken once, where its host %s', async ([, hasArrived]) => {
  const rig = deskAtZero();
  const { host } = rig;
  const { send } = host;
  rig.happen('box/a', [stop('A?')]);
  await rig.runTo(4 * MINUTE);
  Object.assign(host, {
    async send(id, command) {
      if (hasArrived) await send(id, command);
      host.isOutOfReach = () => true;
      rig.withdraw(id);
      return { ok: false, reason: 'It broke.', fate: 'unconfirmed' };
    },
    trace: async () => ({ is: 'unconfirmed' }),
  });
  await rig.runTo(7 * MINUTE);
  const trace = async () => ({ is: hasArrived ? 'delivered' : 'not-sent' });
  Object.assign(host, { send, trace, isOutOfReach: () => false });
  rig.publish('box/a');
  await rig.runTo(20 * MINUTE);
  expect(rig.heard().map((line) => Number.parseInt(line, 10))).toEqual([7, 10, 15]);
});

test.for([
  ['comes back with its link after a second', 1000, [], ['box/a on notification']],
  ['comes back with its link after minutes', 4 * MINUTE, [], ['box/a on notification']],
  ['stays away if it was answered meanwhile', MINUTE, [prompt()], []],
])('an alert that was on screen %s', async ([, downMs, steps, shown]) => {
  const rig = deskAtZero();
  rig.happen('box/a', [stop('A?')]);
  await rig.runTo(1000);
  rig.host.isOutOfReach = () => true;
  rig.withdraw('box/a');
  await rig.runTo(1000 + downMs);
  expect(rig.shown()).toEqual([]);
  rig.host.isOutOfReach = () => false;
  rig.desk.replan();
  await rig.runTo(1500 + downMs);
  rig.happen('box/a', steps);
  await rig.runTo(2000 + downMs);
  expect(rig.shown()).toEqual(shown);
  expect(rig.log.filter((line) => line.startsWith('notification'))).toHaveLength(1);
});

test('one notification tells of a link that stays down, and goes when it is back', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const desktop = { notify: vi.fn(), withdraw: vi.fn() };
  const outlet = linkNotice({ desktop, config: { language: 'es' }, silences: {}, attempt: (_what, work) => work() });
  const stay = (state, ms) => {
    outlet.show({ links: [{ name: 'box', state, reason: 'No route.' }], desktop: {} });
    vi.advanceTimersByTime(ms);
  };
  stay('down', 2000);
  stay('up', HOUR);
  expect(desktop.notify).not.toHaveBeenCalled();
  stay('down', HOUR);
  stay('down', HOUR);
  expect(desktop.notify.mock.calls).toMatchObject([[{ title: 'Sin conexión con box', body: 'No route.' }, {}]]);
  stay('up', 0);
  expect(desktop.withdraw.mock.calls).toEqual([[desktop.notify.mock.calls[0][0].key]]);
});

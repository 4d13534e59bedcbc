import { existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Desks } from '../../daemon/host/desks.ts';
import { chooseLeader } from '../../daemon/host/lead.ts';
import { MINUTE, SECOND } from '../../src/core/duration.ts';
import { stop } from '../core/steps.ts';
import { scratchHome } from '../rig/scratch.ts';
import { deskAtZero } from './rig.ts';

const at = (idleMs) => ({ isAtDesk: true, idleMs, hasPush: false });
const away = (idleMs, hasPush = false) => ({ isAtDesk: false, idleMs, hasPush });

test.for([
  ['no link', { own: away(0) }, 'own', 'own'],
  ['a linked desk, though nobody is at it', { own: away(0, true), a: away(9e5) }, 'own', 'a'],
  ["the host's own person", { own: at(0), a: away(9e5, true) }, 'a', 'own'],
  ['not an own desktop that cannot tell idle time', { own: at(undefined), a: away(9e5) }, 'own', 'a'],
  ['the desk with the person', { own: away(), a: away(9e5, true), b: at(60_000) }, 'a', 'b'],
  ['the desk that was used last', { own: at(30_000), a: at(20_000), b: at(0) }, 'a', 'b'],
  ['the leader, in a close race', { own: at(0), a: at(2000), b: at(0) }, 'a', 'a'],
  ['the desk that can push', { own: away(), a: away(2e5), b: away(9e5, true) }, 'a', 'b'],
  ['the leader, where nothing is known', { own: away(), a: away(), b: away() }, 'b', 'b'],
])('the lead goes to: %s', ([, bids, before, after]) => {
  const [own, ...linked] = Object.entries(bids).map(([name, bid]) => ({ name, bid }));
  const leader = [own, ...linked].find(({ name }) => name === before);
  expect(chooseLeader(own, linked, leader).name).toBe(after);
});

function hostWithDesks(paths = scratchHome().paths) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const silences = { paused: false, snoozedUntil: 0 };
  const host = { send: vi.fn(async () => ({ ok: true })), attend: vi.fn(), watch: vi.fn() };
  const desks = new Desks({ paths, silences, log() {}, attempt: (_what, work) => work() }, host);
  desks.start();
  const seats = {};
  function sit(name, { host: own, heard } = desks.admit()) {
    const seat = { host: own, heard, bid: (bid) => own.send('s', { do: 'bid', bid }) };
    const unwatch = own.watch((_id, view) => Object.assign(seat, { view }));
    seat.leave = () => [unwatch(), delete seats[name]];
    seats[name] = seat;
    return seat;
  }
  const tell = (waits) => host.watch.mock.calls[0][0]('s', { id: 's', waits, leases: [] });
  return {
    ...{ desks, host, paths, silences, sit },
    own: sit('own', { host: desks.own }),
    ask: () => tell([{ reminders: { state: 'running' } }]),
    rest: () => tell([]),
    leaders: () => Object.keys(seats).filter((name) => !seats[name].view.isLedElsewhere),
  };
}

describe('a host with linked desks', () => {
  test('waits for the bids of rivals, but not for long', () => {
    const { sit, own, ask, rest, leaders } = hostWithDesks();
    const [a, b] = [sit('a'), sit('b')];
    ask();
    own.bid(away());
    a.bid(away(9e5));
    expect(leaders()).toEqual([]);
    b.bid(at(0));
    expect(leaders()).toEqual(['b']);
    rest();
    expect(vi.getTimerCount()).toBe(0);
    vi.advanceTimersByTime(60_000);
    ask();
    a.bid(away(9e5));
    vi.advanceTimersByTime(1000);
    expect(leaders()).toEqual(['a']);
  });

  test('takes over from a silent desk, with its banner and audience, and hands back when it speaks', async () => {
    const { sit, own, host, ask, leaders } = hostWithDesks();
    const a = sit('a');
    ask();
    own.bid(away());
    a.host.attend(true);
    own.host.attend(false);
    await a.host.send('s', { do: 'banner', label: 'Question' });
    expect(await own.host.send('s', { do: 'keep-holding', about: 'w', forMs: 0 })).toMatchObject({ ok: false });
    expect([leaders(), host.attend.mock.calls]).toEqual([['a'], [[true]]]);
    vi.advanceTimersByTime(5000);
    expect([leaders(), host.attend.mock.lastCall]).toEqual([['own'], [false]]);
    expect(host.send.mock.lastCall).toEqual(['s', { do: 'banner' }]);
    a.heard();
    expect(leaders()).toEqual(['a']);
  });

  test('stays quiet through a flap and its own restart, and then falls back', () => {
    const first = hostWithDesks();
    const a = first.sit('a');
    first.ask();
    first.own.bid(away());
    a.leave();
    vi.advanceTimersByTime(3000);
    expect(first.leaders()).toEqual([]);
    first.sit('a');
    expect(first.leaders()).toEqual(['a']);

    vi.clearAllTimers();
    const { ask, leaders, paths } = hostWithDesks(first.paths);
    ask();
    vi.advanceTimersByTime(3000);
    expect(leaders()).toEqual([]);
    vi.advanceTimersByTime(2000);
    expect([leaders(), existsSync(paths.linkedFile), vi.getTimerCount()]).toEqual([['own'], false, 0]);
  });

  test('has its pause and its snooze hold at every desk', () => {
    const { desks, sit, own, ask, silences, leaders } = hostWithDesks();
    const a = sit('a');
    ask();
    own.bid(away());
    silences.snoozedUntil = Date.now() + 60_000;
    desks.settle();
    expect(a.view.snoozedUntil).toBe(silences.snoozedUntil);
    silences.paused = true;
    desks.settle();
    expect(leaders()).toEqual(['own']);
  });
});

test('a slow link does not hold up the line of the others, and gets its own', async () => {
  const rig = deskAtZero();
  rig.world.lagMs = { 'slow/s': 2 * SECOND };
  rig.happen('slow/s', [stop('Slow?')]);
  rig.happen('quick/s', [stop('Quick?')]);
  const said = () => rig.spoken.map(({ line }) => line.match(/Slow\?|Quick\?/g));
  await rig.runTo(5 * MINUTE + SECOND);
  expect(said()).toEqual([['Quick?']]);
  await rig.runTo(6 * MINUTE);
  expect(said()).toEqual([['Quick?'], ['Slow?']]);
  expect(rig.session('slow/s').waits[0].reminders.given).toBe(1);
});

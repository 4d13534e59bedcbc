// The real Linux host on desktops that differ: another kind of tray, a scaled screen, and parts missing.
import { existsSync } from 'node:fs';
import * as dbus from '@jellybrick/dbus-next';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { DISPLAY_PROGRAMS, startDisplay } from '../../rig/display.ts';
import { has } from '../../rig/needs.ts';
import { FRAME, pixel, startHelper, TRAY_PROGRAMS, waitForWindow } from '../../rig/tray.ts';

const WATCHER = 'org.kde.StatusNotifierWatcher';

describe.skipIf(!has(...DISPLAY_PROGRAMS, ...TRAY_PROGRAMS, 'dbus-daemon'))('the Linux tray host', () => {
  let display, bus;
  const items = [];

  beforeAll(async () => {
    display = await startDisplay({ width: 1000, height: 600 });
    await display.startBus();
    bus = dbus.sessionBus({ busAddress: display.env.DBUS_SESSION_BUS_ADDRESS });
    bus.addMethodHandler((call) => {
      if (call.member !== 'RegisterStatusNotifierItem') return false;
      items.push({ name: call.sender, path: call.body[0] });
      bus.send(dbus.Message.newMethodReturn(call));
      return true;
    });
    await bus.requestName(WATCHER, 0);
  });
  afterAll(async () => {
    bus?.disconnect();
    await display?.dispose();
  });

  function start(options) {
    const host = startHelper(display, options);
    onTestFinished(host.child.stop);
    return host;
  }

  test('serves its icon and menu to a StatusNotifier tray, and frames by pixel on a scaled screen', async () => {
    const host = start({ env: { GDK_SCALE: '2' } });
    expect((await host.take('ready')).lacks).toEqual({});
    host.view({ waiting: 12, title: '12 wait', menu: [{ id: 'mute', label: 'my_app <b>&', checked: true }] });
    await expect.poll(() => items.length).toBeGreaterThan(0);
    const call = async (path, name, member, signature, body) =>
      (await bus.call(new dbus.Message({ destination: items[0].name, path, interface: name, member, signature, body })))
        .body;
    const get = async (key) =>
      (
        await call(items[0].path, 'org.freedesktop.DBus.Properties', 'Get', 'ss', ['org.kde.StatusNotifierItem', key])
      )[0].value;
    await expect.poll(() => get('Title')).toBe('12 wait');
    expect(await get('Status')).toBe('Active');
    const [image, menu] = [await get('IconName'), await get('Menu')];
    expect((await display.exec('identify', ['-format', '%m %wx%h', image])).stdout).toBe('PNG 64x64');

    const firstItem = async () =>
      (await call(menu, 'com.canonical.dbusmenu', 'GetLayout', 'iias', [0, -1, []]))[1][2][0]?.value;
    await expect.poll(firstItem).toBeDefined();
    const [id, properties] = await firstItem();
    // In dbusmenu, one underscore marks a mnemonic and two stand for one.
    expect(properties).toMatchObject({ label: { value: 'my__app <b>&' }, 'toggle-state': { value: 1 } });
    await call(menu, 'com.canonical.dbusmenu', 'Event', 'isvu', [id, 'clicked', new dbus.Variant('i', 0), 0]);
    expect(await host.take('menu')).toEqual({ type: 'menu', id: 'mute' });
    await expect.poll(async () => (await firstItem())?.[1]['toggle-state'].value).toBe(1);

    host.send({
      type: 'flash',
      frame: { x: 200, y: 100, width: 400, height: 300 },
      colour: '#ff00aa',
      durationMs: 60_000,
    });
    expect(await waitForWindow(display, FRAME)).toEqual({ x: 192, y: 92, width: 416, height: 316 });
    await expect.poll(() => pixel(display, 600, 400)).toBe('#ff00aa');
    expect(await host.end()).toBe(0);
    expect(existsSync(image)).toBe(false);
  });

  test('names the package of each missing library, and still flashes', async () => {
    const host = start({ without: ['WebKit2', 'Keybinder', 'AyatanaAppIndicator3'] });
    expect((await host.take('ready')).lacks).toMatchObject({
      icon: { fix: expect.stringContaining('gir1.2-ayatanaappindicator3-0.1') },
      popover: { fix: expect.stringContaining('gir1.2-webkit2-4.1') },
      keys: { fix: expect.stringContaining('gir1.2-keybinder-3.0') },
    });
    host.view({ keys: 'take', popover: { url: 'about:blank', width: 100, height: 100 } });
    host.send({ type: 'flash', frame: { x: 50, y: 50, width: 90, height: 90 }, colour: '#0000ff', durationMs: 60_000 });
    await expect.poll(() => pixel(display, 50, 50)).toBe('#0000ff');
    expect(host.processes()).toEqual([host.child.pid]);
    expect(host.messages).toEqual([]);
  });

  test('says so when another program holds the keys', async () => {
    const [first, second] = [start({}), start({})];
    await second.take('ready');
    first.view({ keys: 'take' });
    await first.take('input');
    second.view({ keys: 'take' });
    expect((await second.take('ready')).lacks.keys.detail).toMatch(/Another program/);
  });

  test.each([
    ['no xinput', { PATH: '/nonexistent' }, ['keys'], /xinput/],
    ['XWayland', { WAYLAND_DISPLAY: 'wayland-0', GDK_BACKEND: 'wayland' }, ['flash', 'keys'], /Wayland/],
  ])('with %s, says what it lacks', async (_, env, parts, reason) => {
    const { lacks } = await start({ env }).take('ready');
    expect(Object.keys(lacks)).toEqual(parts);
    expect(lacks.keys.detail).toMatch(reason);
  });

  test.each([
    [{ env: { DISPLAY: '' } }, /display/],
    [{ without: ['Gtk'] }, /GTK 3/],
  ])('is unable with %j', async (options, reason) => {
    const host = start(options);
    expect(await host.end()).toBe(0);
    expect(host.messages).toEqual([{ type: 'unable', detail: expect.stringMatching(reason), fix: expect.any(String) }]);
  });
});

// Stand-ins for the services of Linux desktops, on a real session bus.
import { Message, sessionBus, Variant } from '@jellybrick/dbus-next';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scratchDesktop } from '../../rig/desktop.ts';
import { DISPLAY_PROGRAMS, startDisplay } from '../../rig/display.ts';
import { has } from '../../rig/needs.ts';

const NOTIFICATIONS = 'org.freedesktop.Notifications';
const NOTIFICATIONS_PATH = '/org/freedesktop/Notifications';
const asFlag = (on) => ['b', [on]];
const asVariant = (on) => ['v', [new Variant('b', on)]];

describe.skipIf(!has(...DISPLAY_PROGRAMS, 'dbus-daemon', 'dbus-send'))('a Linux desktop', () => {
  let display;
  beforeAll(async () => {
    display = await startDisplay();
    await display.startBus();
  });
  afterAll(() => display?.dispose());

  /** Owns a name, and answers each call whose path, method and arguments start with a key of `replies`. */
  async function serve(name, replies) {
    const bus = sessionBus({ busAddress: display.env.DBUS_SESSION_BUS_ADDRESS });
    onTestFinished(async () => {
      await bus.releaseName(name);
      bus.disconnect();
    });
    bus.addMethodHandler((call) => {
      const asked = [call.path, `${call.interface}.${call.member}`, ...call.body.map((each) => JSON.stringify(each))];
      const key = Object.keys(replies).find((each) => asked.join(' ').startsWith(each));
      if (key) bus.send(Message.newMethodReturn(call, ...replies[key]()));
      return Boolean(key);
    });
    await bus.requestName(name, 0);
    return bus;
  }

  test.for([
    [
      'KDE',
      NOTIFICATIONS,
      `${NOTIFICATIONS_PATH} org.freedesktop.DBus.Properties.Get "${NOTIFICATIONS}" "Inhibited"`,
      asVariant,
    ],
    [
      'XFCE',
      'org.xfce.Xfconf',
      '/org/xfce/Xfconf org.xfce.Xfconf.GetProperty "xfce4-notifyd" "/do-not-disturb"',
      asVariant,
    ],
    ['swaync', 'org.erikreider.swaync.cc', '/org/erikreider/swaync/cc org.erikreider.swaync.cc.GetDnd', asFlag],
    [
      'mako',
      NOTIFICATIONS,
      '/fr/emersion/Mako fr.emersion.Mako.ListModes',
      (on) => ['as', [on ? ['default', 'do-not-disturb'] : ['default']]],
    ],
  ])('tells of Do Not Disturb as %s does', async ([XDG_CURRENT_DESKTOP, name, call, reply]) => {
    const { desktop } = scratchDesktop();
    const place = { env: { ...display.env, XDG_CURRENT_DESKTOP } };
    let isOn: boolean;
    await serve(name, { [call]: () => reply(isOn) });
    for (isOn of [true, false]) await expect.poll(async () => (await desktop.hush(place)).doNotDisturb).toBe(isOn);
  });

  test.for([
    ['ubuntu:GNOME', 'org.gnome.desktop.notifications show-banners'],
    ['X-Cinnamon', 'org.cinnamon.desktop.notifications display-notifications'],
  ])("has %s's setting for Do Not Disturb, which counts nowhere else", async ([name, key]) => {
    const { home, desktop } = scratchDesktop();
    home.stub('gsettings', `[ "$*" = 'get ${key}' ] && echo false`);
    const isOn = async (XDG_CURRENT_DESKTOP) => (await desktop.hush({ env: { XDG_CURRENT_DESKTOP } })).doNotDisturb;
    await expect.poll(() => isOn(name)).toBe(true);
    expect(await isOn('i3')).toBeUndefined();
  });

  test.for(['freedesktop', 'cinnamon', 'mate', 'xfce'])('is locked by org.%s.ScreenSaver', async (owner) => {
    const { desktop } = scratchDesktop();
    const name = `org.${owner}.ScreenSaver`;
    await serve(name, { [`/org/${owner}/ScreenSaver ${name}.GetActive`]: () => asFlag(true) });
    await expect.poll(async () => (await desktop.look([{ env: display.env }]))[0].locked).toBe(true);
  });

  test('that signals one click three times has it acted on once', async () => {
    const { desktop } = scratchDesktop();
    const shell = await serve(NOTIFICATIONS, {
      [`${NOTIFICATIONS_PATH} ${NOTIFICATIONS}.GetCapabilities`]: () => ['as', [['actions', 'body']]],
      [`${NOTIFICATIONS_PATH} ${NOTIFICATIONS}.Notify`]: () => ['u', [7]],
    });
    const ran = [];
    const actions = { onClick: () => ran.push('click'), reply: { open: () => ran.push('reply') } };
    await desktop.notify({ key: 'a', title: 'shop', body: 'Push it?', ...actions }, display);
    for (const key of ['default', 'default', 'default', 'reply']) {
      shell.send(Message.newSignal(NOTIFICATIONS_PATH, NOTIFICATIONS, 'ActionInvoked', 'us', [7, key]));
    }
    await expect.poll(() => ran).toEqual(['click', 'reply']);
  });
});

import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { sway as backend, swayPerson } from '../../../src/desktop/sway/index.ts';
import { scratchDesktop } from '../../rig/desktop.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { has } from '../../rig/needs.ts';
import { SWAY_PROGRAMS, startSway } from '../../rig/sway.ts';

describe.skipIf(!has(...SWAY_PROGRAMS))('on sway', () => {
  let sway;
  let desktop;
  let home;
  beforeAll(async () => {
    sway = await startSway();
  });
  afterAll(() => sway?.dispose());
  beforeEach(async () => {
    ({ desktop, home } = scratchDesktop());
    logindSays();
    await sway.command('workspace 1');
  });

  /** Stands in for loginctl, which would report on the machine's own session. */
  function logindSays(hints = undefined) {
    const lines = Object.entries(hints ?? {}).map(([name, value]) => `echo ${name}=${value}`);
    writeWithFolders(
      join(home.root, 'stubs', 'loginctl'),
      `#!/bin/sh\n${hints ? lines.join('\n') : 'exit 1'}\n`,
      0o755,
    );
  }
  async function open(options = {}) {
    const window = await sway.openWindow(options);
    onTestFinished(window.close);
    return { ...window, place: { env: sway.env, pid: window.shellPid } };
  }
  const colourOf = async ({ place }) => (await desktop.findWindow(place)).colour;
  const sights = async (...windows) =>
    (await desktop.look(windows.map(({ place }) => place))).map(({ sight }) => sight);

  test('a tiled window has no colour alone, and that of its column among three', async () => {
    const first = await open();
    expect(await colourOf(first)).toBeUndefined();
    const columns = [first, await open(), await open()];
    expect(await Promise.all(columns.map(colourOf))).toEqual(['red', 'green', 'blue']);
  });

  test("the colour comes from the window's own output", async () => {
    const left = await open({ floating: { x: 700, y: 600 } });
    const right = await open({ floating: { x: 1820, y: 380, width: 240, height: 180 } });
    expect([await colourOf(left), await colourOf(right)]).toEqual(['purple', 'orange']);
  });

  test('and so it does on a scaled output left of the origin, where a shake ends as it began', async () => {
    onTestFinished(() => sway.command('output HEADLESS-2 scale 1 position 1800 0'));
    await sway.command('output HEADLESS-2 scale 1.5 position -600 0');
    const window = await open({ floating: { x: -200, y: 240, width: 180, height: 140 } });
    const { rect } = await sway.node(window.id);
    const found = await desktop.findWindow(window.place);
    await found.shake();
    expect([rect.x, found.colour, (await sway.node(window.id)).rect]).toEqual([-200, 'yellow', rect]);
  });

  test.each([
    ['another workspace', 'move to workspace 2'],
    ['the scratchpad', 'move scratchpad'],
    ['a tab behind', 'layout tabbed'],
  ])('a window in %s is hidden until a jump', async (_, hide) => {
    const [window, other] = [await open(), await open()];
    await sway.command(`[con_id=${window.id}] ${hide}`);
    expect(await desktop.findWindow(window.place)).toBeUndefined();
    expect(await sights(window, other)).toEqual(['hidden', 'front']);
    await desktop.jump(window.place);
    expect(await sway.node(window.id)).toMatchObject({ focused: true, visible: true });
    expect(await desktop.frontWindow(window.place)).toBe(window.id);
    await expect.poll(() => sights(window, other)).toEqual(['front', 'hidden']);
  });

  test('a jump gets past a full-screen window', async () => {
    const [window, other] = [await open(), await open()];
    await sway.command(`[con_id=${other.id}] fullscreen enable`);
    await desktop.jump(window.place);
    expect(await sway.node(window.id)).toMatchObject({ focused: true, visible: true });
  });

  test('nothing is in front on an empty workspace', async () => {
    const window = await open();
    await sway.command('workspace 2');
    expect(await desktop.frontWindow(window.place)).toBeUndefined();
    expect(await sights(window)).toEqual(['hidden']);
  });

  test.each([
    ['a floating window', { x: 301, y: 200 }],
    ['one whose centre is next to another output', { x: 1592, y: 100 }],
  ])('%s is seen to move, returns to the pixel and takes no focus', async (_, floating) => {
    const [window, other] = [await open({ floating }), await open()];
    // Notes where the window is before each message to sway.
    const trail = join(home.root, 'trail');
    const spy = `#!/bin/sh\nPATH=\${PATH#*:}\nswaymsg -t get_tree | tr -d '\\n' >> '${trail}'\necho >> '${trail}'\nexec swaymsg "$@"\n`;
    writeWithFolders(join(home.root, 'stubs', 'swaymsg'), spy, 0o755);
    const before = (await sway.node(window.id)).rect;
    await (await desktop.findWindow(window.place)).shake();
    const trees = readOr(trail).trim().split('\n').map(JSON.parse);
    const onFirstOutput = trees.map(({ nodes }) => nodes.find(({ name }) => name === 'HEADLESS-1').nodes[0]);
    expect(new Set(onFirstOutput.map(({ floating_nodes }) => floating_nodes[0].rect.x)).size).toBeGreaterThan(3);
    expect((await sway.node(window.id)).rect).toEqual(before);
    expect(await sway.focused()).toBe(other.id);
  });

  test('a tiled window is marked urgent, and the layout stays', async () => {
    const [window, other] = [await open(), await open()];
    const { rect } = await sway.node(window.id);
    await expect((await desktop.findWindow(window.place)).shake()).rejects.toThrow('tiled');
    expect(await sway.node(window.id)).toMatchObject({ rect, urgent: true });
    expect(await sway.focused()).toBe(other.id);
  });

  test("logind's hints count only when they say yes, and only for a Wayland session", async () => {
    const person = (hints) => {
      logindSays(hints);
      return swayPerson({ ...home.env, ...sway.env });
    };
    const away = { IdleHint: 'yes', IdleSinceHint: (Date.now() - 600_000) * 1000, LockedHint: 'yes' };
    expect(await person({ Type: 'wayland', ...away })).toEqual({ idleMs: expect.closeTo(600_000, -5), locked: true });
    expect(await person({ Type: 'wayland', ...away, IdleHint: 'no', LockedHint: 'no' })).toEqual({ locked: false });
    expect(await person({ Type: 'tty', ...away })).toEqual({ locked: false });
    expect(await swayPerson({ PATH: home.project })).toEqual({});
  });

  test('the check names the version, or a socket that has gone', async () => {
    const check = async (env) => (await backend.check({ ...home.env, ...env }))[0];
    expect(await check(sway.env)).toMatchObject({ status: 'ok', detail: expect.stringMatching(/^sway \d/) });
    const SWAYSOCK = join(home.root, 'gone.sock');
    expect(await check({ ...sway.env, SWAYSOCK })).toMatchObject({
      status: 'warn',
      detail: `Sway does not answer at ${SWAYSOCK}.`,
    });
  });

  test('the screen is locked while swaylock runs', async () => {
    // On a sway of its own, which may not outlive a locker that is ended by a signal.
    const own = await startSway();
    onTestFinished(own.dispose);
    const swaylock = own.start('swaylock');
    expect(await desktop.look([{ env: own.env }])).toMatchObject([{ locked: true, hasDesktop: true }]);
    await swaylock.stop();
    await expect.poll(() => swayPerson({ ...home.env, ...own.env })).toEqual({ locked: false });
  });
});

// The real Linux host under Xvfb, with the test in the daemon's place. The tests share one host and run in order.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DISPLAY_PROGRAMS, startDisplay } from '../../rig/display.ts';
import { has } from '../../rig/needs.ts';
import {
  click,
  FRAME,
  POPOVER,
  pixel,
  startHelper,
  startTray,
  TRAY_PROGRAMS,
  waitForWindow,
  windowArea,
} from '../../rig/tray.ts';

const SECRET = 'secret-of-the-page';

/** `/away` and the image lead to another origin: this server, under its other name. */
const page = (port) => `<body style="margin:0;background:#123456">
<input style="width:300px;height:40px" onkeydown="event.key == 'Enter' && fetch('/typed/' + this.value)">
<a href="http://localhost:${port}/away" onclick="setTimeout(() => fetch('/stayed'), 200)"
   style="display:block;height:40px;color:white">Away</a>
<img src="http://localhost:${port}/away.png">`;

describe.skipIf(!has(...DISPLAY_PROGRAMS, ...TRAY_PROGRAMS))('the Linux tray host', () => {
  let display, tray, host, server, popover, app, xev;
  let seen = '';
  const requests = [];
  const xdotool = (...args) => display.exec('xdotool', args);
  const count = (pattern) => seen.match(pattern)?.length ?? 0;
  const appClicks = () => count(/^ButtonPress/gm);
  const appKeys = (name) => count(new RegExp(`^KeyPress.*\\n.*\\n.*, ${name}\\)`, 'gm'));
  const shoot = (name) =>
    process.env.NUDGE_SCREENSHOTS && display.screenshot(`${process.env.NUDGE_SCREENSHOTS}/${name}.png`);
  const iconColour = () => pixel(display, tray.icon.x - 9, tray.icon.y);
  /** The host handles a view whole, so once its icon shows the rest has been applied. */
  let paused = false;
  async function apply(view) {
    paused = !paused;
    host.view({ ...view, paused });
    await expect.poll(iconColour).toBe(paused ? '#6b6b6b' : '#283851');
  }

  beforeAll(async () => {
    display = await startDisplay({ width: 1000, height: 600 });
    tray = await startTray(display);
    server = createServer((request, response) => {
      requests.push(request.url);
      response.writeHead(request.url.startsWith('/gone') ? 404 : 200, { 'content-type': 'text/html' });
      response.end(page(server.address().port));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    popover = { url: `http://127.0.0.1:${server.address().port}/?key=${SECRET}`, width: 360, height: 240 };
    const events = ['-event', 'keyboard', '-event', 'button'];
    xev = display.start('xev', ['-name', 'app', '-geometry', '400x300+100+100', ...events], { stdio: 'pipe' });
    xev.stdout.on('data', (chunk) => {
      seen += chunk;
    });
    await waitForWindow(display, 'app');
    app = (await xdotool('search', '--name', '^app$')).stdout;
    await xdotool('set_window', '--classname', 'reader', '--class', 'Reader', app);
    await display.focus(app);
    host = startHelper(display);
  });
  afterAll(async () => {
    server?.close();
    await display?.dispose();
  });

  test('shows the count and the menu, and reports clicks on both', async () => {
    expect(await host.take('ready')).toEqual({ type: 'ready', lacks: {} });
    host.child.stdin.write(`{broken ${SECRET}\n`);
    const menu = [
      { id: 'mute', label: 'Mute my_app <b>&', checked: true },
      { separator: true },
      { id: 'quit', label: 'Quit' },
    ];
    host.view({ waiting: 3, menu });
    await expect.poll(iconColour).toBe('#cc400c');
    await tray.clickIcon();
    await host.take('icon-clicked');
    for (const [id, key] of [
      ['mute', 'Home'],
      ['quit', 'End'],
    ]) {
      await tray.clickIcon(3);
      await expect
        .poll(async () => (await xdotool('search', '--onlyvisible', '--class', 'voice-nudge')).stdout)
        .toContain('\n');
      await shoot('menu');
      await xdotool('key', key, 'Return');
      expect(await host.take('menu')).toEqual({ type: 'menu', id });
    }
    expect(host.all('menu')).toEqual([]);
  });

  test('flashes a frame that takes no click and no focus', async () => {
    const frame = await windowArea(display, 'app');
    host.send({ type: 'flash', frame, colour: '#20c040', durationMs: 3000 });
    await expect.poll(() => pixel(display, frame.x - 2, frame.y + 50)).toBe('#20c040');
    await click(display, frame.x + 3, frame.y + 100);
    await shoot('frame');
    expect(await pixel(display, frame.x + 200, frame.y + 200)).toBe('#ffffff');
    await expect.poll(appClicks).toBe(1);
    expect(await display.focused()).toBe(app);
    await expect.poll(() => windowArea(display, FRAME)).toBeUndefined();
  });

  test('watches typing, and names no key', async () => {
    await apply({ keys: 'watch' });
    await expect.poll(() => host.all('input').at(-1)?.front).toBe('reader.Reader');
    host.messages.length = 0;
    await expect.poll(() => xdotool('key', 'q').then(() => host.messages[0])).toBeDefined();
    expect(host.messages[0]).toEqual({ type: 'input', front: 'reader.Reader', typedAgoMs: expect.any(Number) });
    await xdotool('key', 'Return');
    await expect.poll(() => appKeys('Return')).toBe(1);

    // openbox turns the wheel on the bare desktop into a change of workspace.
    for (const [button, workspace] of [
      [5, '1'],
      [4, '0'],
    ]) {
      await click(display, 800, 500, button);
      await expect.poll(async () => (await xdotool('get_desktop')).stdout).toBe(workspace);
    }

    const terminal = await display.openWindow({ x: 550, y: 350, width: 200, height: 100 });
    await display.focus(terminal.id);
    await expect.poll(() => host.all('input').at(-1)).toMatchObject({ front: 'xterm.XTerm', frontPid: terminal.pid });
    await terminal.close();
    await expect.poll(() => host.all('input').at(-1).front).toBe('reader.Reader');
    expect(host.all('key')).toEqual([]);
  });

  test('takes Enter and Esc, under the locks too, but no repeat and none with a modifier', async () => {
    await apply({ keys: 'take' });
    for (const lock of [[], ['Caps_Lock'], ['Num_Lock'], ['Caps_Lock'], ['Num_Lock']]) {
      // By key code, since xdotool would add modifiers to reach a symbol.
      for (const [code, key] of [
        [36, 'enter'],
        [104, 'enter'],
        [9, 'escape'],
      ]) {
        await xdotool('key', ...(code === 36 ? lock : []), `0${code}`);
        expect(await host.take('key')).toMatchObject({ key, front: 'reader.Reader' });
      }
    }
    await xdotool(
      'keydown',
      'Return',
      'sleep',
      1,
      'keyup',
      'Return',
      'key',
      'shift+Return',
      'sleep',
      0.2,
      'key',
      'Escape',
    );
    await expect.poll(() => host.all('key').map(({ key }) => key)).toEqual(['enter', 'escape']);
    expect(host.all('key')[1].typedAgoMs).toBeGreaterThan(0);
    await expect.poll(() => appKeys('Return')).toBe(2);
    expect(appKeys('Escape') + appKeys('KP_Enter')).toBe(0);

    await apply({ keys: 'off' });
    await xdotool('key', 'Escape');
    await expect.poll(() => appKeys('Escape')).toBe(1);
    await expect.poll(host.processes).toEqual([host.child.pid]);
    host.messages.length = 0;
  });

  test('shows the popover over a full-screen window, and gives it the keyboard only on a click', async () => {
    await display.exec('wmctrl', ['-i', '-r', app, '-b', 'add,fullscreen']);
    await expect.poll(async () => (await windowArea(display, 'app')).width).toBe(1000);
    host.view({ popover, keys: 'take' });
    const { x, y, width, height } = await waitForWindow(display, POPOVER);
    const background = () => pixel(display, x + 340, y + 200);
    expect([width, height]).toEqual([360, 240]);
    await expect.poll(background).toBe('#123456');
    await xdotool('key', 'z');
    await expect.poll(() => appKeys('z')).toBe(1);
    expect(await display.focused()).toBe(app);
    for (const pid of host.processes()) expect(readFileSync(`/proc/${pid}/cmdline`, 'utf8')).not.toContain(SECRET);

    await click(display, x + 100, y + 20);
    await expect.poll(() => host.all('input').at(-1).front).toMatch(/^voice-nudge\./);
    await xdotool('type', 'Yes_please');
    await xdotool('key', 'Return');
    await expect.poll(() => requests).toContain('/typed/Yes_please');
    await shoot('popover');
    await click(display, x + 340, y + 150, 3);
    await click(display, x + 100, y + 65);
    await expect.poll(() => requests).toContain('/stayed');
    expect(requests.filter((path) => path.startsWith('/away'))).toEqual([]);
    expect([...host.all('clicked-outside'), ...host.all('key')]).toEqual([]);

    await click(display, 200, 400);
    await host.take('clicked-outside');
    await expect.poll(appClicks).toBe(2);
    await expect.poll(() => host.all('input').at(-1).front).toBe('reader.Reader');
    await xdotool('key', 'Escape');
    expect(await host.take('key')).toMatchObject({ key: 'escape' });
    expect(await background()).toBe('#123456');

    await display.exec('wmctrl', ['-s', 1]);
    await expect.poll(() => windowArea(display, 'app')).toBeUndefined();
    expect(await background()).toBe('#123456');
    await display.exec('wmctrl', ['-s', 0]);
    await display.focus(app);
  });

  test('ends the web view with its processes, and gives the focus back', async () => {
    const { x, y } = await windowArea(display, POPOVER);
    await click(display, x + 100, y + 20);
    await expect.poll(display.focused).not.toBe(app);
    host.view();
    await expect.poll(host.processes).toEqual([host.child.pid]);
    await expect.poll(display.focused).toBe(app);
    expect(host.all('popover-failed')).toEqual([]);
    await display.exec('wmctrl', ['-i', '-r', app, '-b', 'remove,fullscreen']);
  });

  test('reports a page that fails, without its address', async () => {
    host.view({ popover: { ...popover, url: popover.url.replace('/?', '/gone?') } });
    expect((await host.take('popover-failed')).detail).toBe('The page answered with status 404.');
    server.close().closeAllConnections();
    host.view({ popover });
    expect((await host.take('popover-failed')).detail).toMatch(/^The page did not load: [^?]*$/);
    await expect.poll(host.processes).toEqual([host.child.pid]);
  });

  test('follows the tray as it goes and comes', async () => {
    await tray.stop();
    expect((await host.take('ready')).lacks.icon.detail).toMatch(/no tray/);
    tray = await startTray(display, { tint: '0xf0f0f0' });
    expect((await host.take('ready')).lacks).toEqual({});
  });

  test('exits when its input closes, and frees the keys', async () => {
    await apply({ keys: 'take' });
    await shoot('light');
    expect(await host.end()).toBe(0);
    await expect.poll(host.processes).toEqual([]);
    await display.focus(app);
    await xdotool('key', 'Escape');
    await expect.poll(() => appKeys('Escape')).toBe(2);
    expect(host.errors()).not.toMatch(new RegExp(`${SECRET}|JS ERROR`));
  });
});

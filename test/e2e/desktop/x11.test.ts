import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scratchDesktop } from '../../rig/desktop.ts';
import { DISPLAY_PROGRAMS, startDisplay } from '../../rig/display.ts';
import { writeWithFolders } from '../../rig/home.ts';
import { has } from '../../rig/needs.ts';

describe.skipIf(!has(...DISPLAY_PROGRAMS))('on X11', () => {
  let display;
  beforeAll(async () => {
    display = await startDisplay({ width: 1800, height: 1000 });
  });
  afterAll(() => display?.dispose());

  async function open(options = {}) {
    const window = await display.openWindow(options);
    onTestFinished(window.close);
    return { ...window, place: { env: display.env, pid: window.shellPid } };
  }
  async function coloursOf(layouts) {
    const { desktop } = scratchDesktop();
    const colours = [];
    for (const layout of layouts) colours.push((await desktop.findWindow((await open(layout)).place))?.colour);
    return colours;
  }
  const state = async (id) => (await display.exec('xprop', ['-id', id, '_NET_WM_STATE'])).stdout;

  test('six windows get six colours', async () => {
    const grid = [40, 540].flatMap((y) => [10, 610, 1210].map((x) => ({ x, y, width: 580, height: 440 })));
    expect(await coloursOf(grid)).toEqual(['red', 'green', 'blue', 'orange', 'purple', 'yellow']);
  });

  test('three columns get three', async () => {
    const columns = [10, 610, 1210].map((x) => ({ x, y: 90, width: 580, height: 890 }));
    expect(await coloursOf(columns)).toEqual(['red', 'green', 'blue']);
  });

  test("the colour comes from the window's own monitor, as the monitors are now", async () => {
    const { desktop } = scratchDesktop();
    const { place } = await open({ x: 920, y: 320, width: 250, height: 120 });
    await display.exec('xrandr', ['--setmonitor', 'left', '900/300x1000/300+0+0', 'screen']);
    await display.exec('xrandr', ['--setmonitor', 'right', '900/150x600/100+900+0', 'none']);
    const onSecond = await desktop.findWindow(place);
    for (const name of ['left', 'right']) await display.exec('xrandr', ['--delmonitor', name]);
    expect([onSecond.colour, (await desktop.findWindow(place)).colour]).toEqual(['orange', 'green']);
  });

  test.each([
    ['an ordinary window', {}],
    ['a window anchored at its bottom right', { args: ['-geometry', '-0-0'] }],
    ['a window that hangs over the left edge', { x: -60 }],
  ])('%s is seen to move, returns to the pixel and takes no focus', async (_, layout) => {
    const { desktop } = scratchDesktop();
    const window = await open(layout);
    const other = await open({ x: 900 });
    await display.focus(other.id);
    const before = await display.position(window.id);
    const moves = await display.watchMoves(window.id);
    await (await desktop.findWindow(window.place)).shake();
    await expect.poll(() => new Set(moves()).size).toBeGreaterThan(2);
    expect(await display.position(window.id)).toEqual(before);
    expect(await desktop.frontWindow(window.place)).toBe(other.id);
  });

  test('a shake that starts during another, and closing during both, leave the window where it was', async () => {
    const { desktop } = scratchDesktop();
    const window = await open();
    const before = await display.position(window.id);
    const moves = await display.watchMoves(window.id);
    const [first, second] = await Promise.all([desktop.findWindow(window.place), desktop.findWindow(window.place)]);
    const shakes = [first.shake()];
    await expect.poll(() => moves().length).toBeGreaterThan(0);
    shakes.push(second.shake());
    await desktop.close();
    expect(await display.position(window.id)).toEqual(before);
    await Promise.all(shakes);
  });

  test('a maximised window has no colour, and asks for attention', async () => {
    const { desktop } = scratchDesktop();
    const window = await open();
    await display.exec('wmctrl', ['-i', '-r', window.id, '-b', 'add,maximized_vert,maximized_horz']);
    await display.focus((await open()).id);
    const found = await desktop.findWindow(window.place);
    expect([found.id, found.colour]).toEqual([window.id, undefined]);
    await found.shake();
    await expect.poll(() => state(window.id)).toContain('DEMANDS_ATTENTION');
  });

  test.each([
    ['minimised', (id) => ['windowminimize', id]],
    ['on another workspace', (id) => ['set_desktop_for_window', id, 1]],
  ])('a window that is %s is not named', async (_, hide) => {
    const { desktop } = scratchDesktop();
    const window = await open();
    expect(await desktop.findWindow(window.place)).toBeDefined();
    await display.exec('xdotool', hide(window.id));
    await expect.poll(() => desktop.findWindow(window.place)).toBeUndefined();
  });

  test('shaking a window that has closed rejects with the cause', async () => {
    const { desktop } = scratchDesktop();
    const window = await open();
    const found = await desktop.findWindow(window.place);
    await window.close();
    await expect(found.shake()).rejects.toThrow(/^(xwininfo|xprop|xdotool): exit 1/);
  });

  test('editor windows that share a process are told apart, or not named', async () => {
    const { home, desktop } = scratchDesktop();
    const editor = display.start('sleep', ['600']);
    onTestFinished(editor.stop);
    const ids = [];
    for (const title of ['a.ts - café - Code', 'a.ts - shop - Code', 'b.ts - shop - Code', 'a.ts - fix - Code']) {
      const { id } = await open();
      await display.exec('xprop', ['-id', id, '-f', '_NET_WM_PID', '32c', '-set', '_NET_WM_PID', editor.pid]);
      await display.exec('xprop', ['-id', id, '-f', '_NET_WM_NAME', '8u', '-set', '_NET_WM_NAME', title]);
      ids.push(id);
    }
    const find = async (project, { env = {}, typedInWindow = undefined } = {}) =>
      (await desktop.findWindow({ env: { ...display.env, ...env }, pid: editor.pid, project, typedInWindow }))?.id;
    writeWithFolders(`${home.home}/.claude/ide/4100.lock`, '{"workspaceFolders":["/code/café"]}');
    expect(await find('/code/café')).toBe(ids[0]);
    expect(await find('/code/shop/.claude/worktrees/fix')).toBe(ids[3]);
    expect(await find('/code/shop')).toBeUndefined();
    expect(await find('/code/shop', { typedInWindow: ids[2] })).toBe(ids[2]);
    expect(await find('/code/shop', { env: { CLAUDE_CODE_SSE_PORT: '4100' } })).toBe(ids[0]);
  });

  test.skipIf(!has('tmux'))('a pane is found in the terminal attached now, not the one it inherited', async () => {
    const { desktop } = scratchDesktop();
    const socket = join(display.folder, 'tmux,1');
    const tmux = async (...args) => (await display.exec('tmux', ['-S', socket, '-f', '/dev/null', ...args])).stdout;
    const attach = async (session, layout = {}) => {
      const window = await open({ ...layout, command: ['tmux', '-S', socket, 'attach', '-t', session] });
      await expect.poll(() => tmux('list-clients', '-F', '#{client_pid}')).toContain(String(window.shellPid));
      return window;
    };
    const format = '#{pid} #{pane_id} #{pane_pid}';
    const [server, pane, pid] = (await tmux('new', '-d', '-s', 'agent', '-P', '-F', format, 'sleep 600')).split(' ');
    onTestFinished(() => tmux('kill-server'));
    await tmux('new', '-d', '-s', 'other', 'sleep 600');
    const first = await attach('other');
    const env = { ...display.env, TMUX: `${socket},${server},0`, TMUX_PANE: pane, WINDOWID: first.id };
    const place = { env, pid: Number(pid) };
    expect(await desktop.findWindow(place)).toBeUndefined();

    const second = await attach('agent', { x: 1300, y: 600 });
    expect(await desktop.findWindow(place)).toMatchObject({ id: second.id, colour: 'yellow' });
    const begunOverSsh = { ...place, env: { TMUX: env.TMUX, TMUX_PANE: pane } };
    expect((await desktop.findWindow(begunOverSsh))?.id).toBe(second.id);
    const startedFromPane = await open();
    expect((await desktop.findWindow({ env, pid: startedFromPane.shellPid }))?.id).toBe(startedFromPane.id);

    const third = await attach('agent');
    expect(await desktop.findWindow(place)).toBeUndefined();
    expect((await desktop.findWindow({ ...place, typedInWindow: third.id }))?.id).toBe(third.id);
  });

  test('under Wayland no window is named, though XWayland has it', async () => {
    const { desktop } = scratchDesktop();
    const { place } = await open();
    expect(await desktop.findWindow({ ...place, env: { ...place.env, WAYLAND_DISPLAY: 'wayland-0' } })).toBeUndefined();
  });

  test('the check passes', async () => {
    const { home, desktop } = scratchDesktop();
    const checks = await desktop.check({ command: [home.stub('tts', '')] }, display);
    expect(checks).toContainEqual({ name: 'windows', status: 'ok', detail: `X11 on ${display.env.DISPLAY}` });
  });
});

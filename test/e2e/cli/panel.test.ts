import { existsSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pidExists } from '../../../src/system/process.ts';
import { readOr } from '../../rig/home.ts';
import { linkTo, panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';

test('panel starts the daemon, and gives a browser that outlives it a private page in place of the key', async () => {
  const home = scratchHome();
  home.configure();
  const { stdout: url } = await home.nudge(['panel', '--url']);
  const { port } = new URL(url);
  (await linkTo(url)).close();

  expect(await home.nudge(['panel'], { env: { SSH_CONNECTION: '1' } })).toMatchObject({
    exitCode: 0,
    stdout: url,
    stderr: expect.stringContaining(`ssh -N -L ${port}:127.0.0.1:${port}`),
  });

  const openWith = (script) => {
    for (const opener of ['xdg-open', 'open']) home.stub(opener, script);
    return home.nudge(['panel'], { env: { WAYLAND_DISPLAY: 'none' } });
  };
  expect(await openWith('exit 3')).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/open: exit 3.*--url/) });
  const opened = await openWith('echo "$$ $*" > "$HOME/opened"; exec sleep 60');
  await expect.poll(() => readOr(`${home.home}/opened`)).toMatch(/\n/);
  const [pid, file, ...rest] = readOr(`${home.home}/opened`).trim().split(' ');
  home.onDispose(() => process.kill(Number(pid)));
  expect(opened).toMatchObject({ exitCode: 0, stdout: '' });
  expect([pidExists(Number(pid)), statSync(file).mode & 0o777, rest]).toEqual([true, 0o600, []]);
  expect(readOr(file)).toContain(url);

  await home.nudge(['daemon', 'stop']);
  expect(existsSync(file)).toBe(false);
  expect(await home.nudge(['panel'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('nudge daemon start'),
  });
});

async function restart(home) {
  await home.nudge(['daemon', 'stop']);
  await home.nudge(['daemon', 'start']);
}

test('a daemon listens only once the panel has been used, and from then on at the same address', async () => {
  const home = scratchHome();
  home.configure();
  await home.nudge(['daemon', 'start']);
  expect(existsSync(home.paths.panelAddressFile)).toBe(false);
  const { url } = await panelOf(home);
  expect(statSync(home.paths.panelAddressFile).mode & 0o777).toBe(0o600);
  await restart(home);
  await expect.poll(() => linkTo(url).then(Boolean, String)).toBe(true);

  writeFileSync(home.paths.panelAddressFile, '{"port": 2');
  await restart(home);
  expect(new URL((await panelOf(home)).url).hash).not.toBe(new URL(url).hash);
});

test('--reset changes the key and keeps the port, whether or not the daemon runs', async () => {
  const home = scratchHome();
  home.configure();
  const done = { exitCode: 0, stdout: expect.stringContaining('shut out') };
  expect(await home.nudge(['panel', '--reset'])).toMatchObject(done);
  const { url: first } = await panelOf(home);
  const open = await linkTo(first);
  const { stdout: second } = await home.nudge(['panel', '--reset', '--url']);
  await open.closed;
  await expect(linkTo(first)).rejects.toThrow('unproven');
  await linkTo(second);

  await home.nudge(['daemon', 'stop']);
  expect(await home.nudge(['panel', '--reset'])).toMatchObject(done);
  expect(home.daemonPid()).toBeUndefined();
  await home.nudge(['daemon', 'start']);
  await expect.poll(() => linkTo(second).catch(String)).toContain('unproven');
  expect(new URL((await panelOf(home)).url).port).toBe(new URL(first).port);
});

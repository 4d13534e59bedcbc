import { existsSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pidExists } from '../../../src/system/process.ts';
import { readOr } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';

test('panel starts the daemon, and gives a browser that outlives it a private page in place of the token', async () => {
  const home = scratchHome();
  home.configure();
  const { stdout: url } = await home.nudge(['panel', '--url']);
  const { origin, hash, port } = new URL(url);
  const state = await fetch(`${origin}/api/state`, { headers: { authorization: `Bearer ${hash.slice(1)}` } });
  expect(state.status).toBe(200);
  await state.body.cancel();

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

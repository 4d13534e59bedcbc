import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readOr } from '../../rig/home.ts';
import { has } from '../../rig/needs.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { createTmux } from '../../rig/tmux.ts';
import { freshRepository, INSTALL_TIMEOUT_MS, npmIn, skipBuilds } from './npm.ts';

describe.skipIf(!has('npm', 'git', 'tmux'))('npm start in a fresh clone', { timeout: INSTALL_TIMEOUT_MS }, () => {
  // One test, because each way of starting would otherwise pay for an install of its own.
  test('plays the demo, then tells how to set up, offers to on a terminal, or does so with --yes', async () => {
    const home = scratchHome();
    // The demo speaks through the person's configured voice, and this keeps it off the machine's speaker.
    home.configure();
    const { npm } = await npmIn(home);
    const { folder, git } = await freshRepository(home);
    const settings = join(home.home, '.claude/settings.json');

    const { stdout } = await npm(['start'], folder);
    expect(stdout).toMatch(/reminder\. Hey.*\?/);
    expect(stdout).toContain('node dist/cli.js setup');
    expect([existsSync(settings), existsSync(join(folder, '.cache'))]).toEqual([false, false]);
    expect((await git(['status', '--porcelain'])).stdout).toBe('');

    skipBuilds(folder);
    // Each start plays the demo, which waits for 18 seconds, so the other two run side by side in HOMEs of their own.
    await Promise.all([startOnTerminal(folder), npm(['start', '--', '--yes'], folder)]);
    expect(readOr(settings)).toContain('nudge/hook claude');
  });
});

async function startOnTerminal(folder) {
  const home = scratchHome();
  home.configure();
  const tmux = createTmux(home);
  onTestFinished(tmux.dispose);
  const { env } = await npmIn(home);
  const pane = tmux.open(['npm', 'start'], { cwd: folder, env });
  await expect.poll(pane.screen, { timeout: INSTALL_TIMEOUT_MS }).toContain('Go ahead? [y/N]');
  expect(existsSync(join(home.home, '.claude/settings.json'))).toBe(false);
}

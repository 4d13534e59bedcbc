// What brings a killed daemon back, and what does not.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mayStart } from '../../../src/link/restarts.ts';
import { decisionOf, pretendSession } from '../../rig/events.ts';
import { dist, readOr } from '../../rig/home.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { killDaemon, revivedFrom } from './listen.ts';

async function running(onTestFinished) {
  const home = scratchHome({}, onTestFinished);
  home.configure();
  return { home, panel: await panelOf(home) };
}

describe.concurrent('a killed daemon', () => {
  test.for(['SIGKILL', 'SIGTERM'])(
    'is brought back after %s by a held hook, whose prompt keeps its deadline',
    async (signal, { onTestFinished }) => {
      const { home, panel } = await running(onTestFinished);
      const hook = pretendSession(home).holdPermission('Bash', { command: 'git push' });
      const first = await panel.prompt();
      await revivedFrom(home, await killDaemon(home, signal));

      const next = await panelOf(home);
      const prompt = await next.prompt();
      expect(prompt.expiresAt).toBeLessThanOrEqual(first.expiresAt);
      await next.answer(prompt, { type: 'allow', scope: 'once' });
      expect(await decisionOf(hook)).toEqual({ behavior: 'allow' });
    },
  );

  test('is brought back by `nudge ask`, which still gets its answer', async ({ onTestFinished }) => {
    const { home, panel } = await running(onTestFinished);
    const ask = home.nudge(['ask', 'Which port?']);
    await panel.prompt();
    await revivedFrom(home, await killDaemon(home));

    const next = await panelOf(home);
    await next.answer(await next.prompt(), { type: 'text', text: '8080' });
    expect(await ask).toMatchObject({ stdout: '8080', exitCode: 0 });
  });

  test('is brought back by any command but `nudge daemon`, unless it was stopped', async ({ onTestFinished }) => {
    const { home } = await running(onTestFinished);
    await killDaemon(home);
    expect((await home.nudge(['daemon', 'status'])).exitCode).toBe(1);
    expect((await home.nudge(['status'])).stdout).toBe('No session is waiting.');
    await killDaemon(home);
    await home.nudge(['mute']);
    expect(home.daemonPid()).toBeDefined();

    await home.nudge(['daemon', 'stop']);
    expect((await home.nudge(['status'])).stdout).toContain('The daemon is not running');
    expect(home.daemonPid()).toBeUndefined();
  });

  test('that cannot start is tried three times, and then only when the person asks', async ({ onTestFinished }) => {
    const { home } = await running(onTestFinished);
    const [broken, tries] = [join(home.root, 'package/dist'), join(home.root, 'tries')];
    cpSync(join(dist(), '..'), join(broken, '..'), { recursive: true });
    writeFileSync(
      join(broken, 'daemon.js'),
      `process.getBuiltinModule('fs').appendFileSync(${JSON.stringify(tries)}, 'x')`,
    );
    await until(() => readOr(home.paths.heartbeat, null) !== null);
    await killDaemon(home);
    for (let count = 0; count < 5; count++) {
      const { stdout } = await home.exec(process.execPath, [join(broken, 'cli.js'), 'status']);
      expect(stdout).toContain('The daemon is not running');
      await until(() => !home.daemonPid());
    }
    expect(readOr(tries)).toBe('xxx');
    expect((await home.nudge(['daemon', 'start'])).exitCode).toBe(0);
  });
});

test('a daemon that dies after each start is revived five times, and then only by a hook', () => {
  expect(mayStart('revival', [1, 2, 3, 4], 5)).toBe(true);
  expect(mayStart('revival', [1, 2, 3, 4, 5], 6)).toBe(false);
  expect(mayStart('hook', [1, 2, 3, 4, 5], 6)).toBe(true);
});

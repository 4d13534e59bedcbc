import { expect, test } from 'vitest';
import { pretendSession } from '../../rig/events.ts';
import { offlineSession } from '../hooks/offline.ts';

test('clear drops the one session that is meant, or all, and never guesses', async () => {
  const { home } = offlineSession();
  const sessions = ['shop-front', 'shop-back', 'blog'].map((name) => pretendSession(home, { project: `/srv/${name}` }));
  await Promise.all(sessions.map((session) => session.stop('Commit it?')));
  const waiting = () => sessions.map((session) => session.nudge() !== undefined);

  expect(await home.nudge(['clear', 'shop'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('2 sessions'),
  });
  expect(await home.nudge(['clear', ''])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('no session') });
  expect(waiting()).toEqual([true, true, true]);
  await home.nudge(['clear', 'FRONT']);
  expect(waiting()).toEqual([false, true, true]);
  expect((await home.nudge(['clear'])).stdout).toBe('Cleared 2 nudges.');

  await sessions[0].taskFinished();
  await sessions[0].stop('Commit it?');
  expect(waiting()).toEqual([false, false, false]);
});

test('two terminals on one conversation are told apart by the ids that status shows', async () => {
  const { home } = offlineSession();
  const id = '3f2b6c1e-8a47-4d09-b5e3-7c1d9a0e6f52';
  await pretendSession(home, { id, project: '/srv/shop' }).stop('Which port?');
  await pretendSession(home, { id: `${id}@4242`, project: '/srv/shop' }).stop('Which disk?');
  const labels = async () => (await home.nudge(['status'])).stdout.match(/^shop .*\(3f2b.*?\)/gm);

  expect(await labels()).toEqual(['shop · #1 (3f2b6c1e)', 'shop · #2 (3f2b6c1e@4242)']);
  expect((await home.nudge(['why', '3f2b6c1e@4242'])).stdout).toContain('Which disk?');
  await home.nudge(['clear', '3f2b6c1e']);
  expect(await labels()).toEqual([expect.stringContaining('(3f2b6c1e@4242)')]);
});

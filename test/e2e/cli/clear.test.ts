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

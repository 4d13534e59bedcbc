import { expect, test } from 'vitest';
import { apply, readSession } from '../../../src/store/store.ts';
import { pretendSession } from '../../rig/events.ts';
import { backdate } from '../daemon/listen.ts';
import { offlineSession } from '../hooks/offline.ts';

test('jump goes for the longest wait, then for one whose reminders are spent, and says why it could not', async () => {
  const { home, session: shop } = offlineSession({ id: 'shop' });
  home.configure({ schedule: ['3h'] });
  const jump = (...args) => home.nudge(['jump', ...args]);
  expect(await jump()).toMatchObject({ exitCode: 0, stdout: 'No session is waiting.' });

  const blog = pretendSession(home, { id: 'blog' });
  await blog.stop('Which theme?');
  await shop.stop('Commit it?');
  backdate(home, 'shop', 30);
  expect((await jump()).stderr).toContain('nudge daemon start');

  await home.nudge(['daemon', 'start']);
  expect(await jump()).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/could not jump to .*\(shop\): \S/),
  });
  expect((await jump('blog')).stderr).toContain('(blog)');

  const [{ id: wait, reminders: from }] = readSession(home.paths, 'shop').waits;
  apply(home.paths, 'shop', { type: 'reminders-spent', wait, from });
  expect((await jump()).stderr).toContain('(blog)');
  await blog.prompt('The dark one');
  expect((await jump()).stderr).toContain('(shop)');
});

import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { waitingCount } from '../../../src/ui/waiting-count.ts';
import { pretendSession } from '../../rig/events.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { backdate, scriptNudge } from '../daemon/listen.ts';

test('a session is listed everywhere after its last reminder, until it is cleared', async () => {
  const home = scratchHome();
  home.configure();
  const [shop, blog] = ['shop', 'blog'].map((id) => pretendSession(home, { id, project: `/srv/${id}` }));
  await shop.stop('Commit it?');
  await blog.permission('Bash', { command: 'git push' });
  await scriptNudge(home, 'The backup is done.', 'backup');
  const minutes = { shop: 21, blog: 20, backup: 30 };
  for (const id in minutes) backdate(home, id, minutes[id]);
  await until(() => Object.keys(minutes).every((id) => !existsSync(`${home.paths.nudges}/${id}`)));

  const print = async (...args) => (await home.nudge(args)).stdout;
  const panel = await panelOf(home);
  expect(JSON.parse(await print('status', '--json')).waiting).toMatchObject([
    { session: 'shop', reminders: 1, nextReminder: null },
    { session: 'blog', reminders: 1, nextReminder: null },
  ]);
  expect(await print('status')).toMatch(/^shop \(shop\): question, waiting 2\dm, no more reminders\n {2}Commit it\?/);
  expect(await print('status', '--short')).toMatch(/^shop 2\dm \+1$/);
  expect(await print('why', 'shop')).toMatch(/Still waiting after 2\dm, for "Commit it\?"/);
  await expect.poll(() => panel.state()).toSatisfy((state) => state.prompts.length === 2 && waitingCount(state) === 2);

  await home.nudge(['clear']);
  expect(await print('status')).toBe('No session is waiting.');
  await expect.poll(() => panel.state()).toSatisfy((state) => state.prompts.length === 0 && waitingCount(state) === 0);
});

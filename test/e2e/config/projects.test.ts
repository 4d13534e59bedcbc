import { expect, test } from 'vitest';
import { pretendSession } from '../../rig/events.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { backdate, hear } from '../daemon/listen.ts';

test('a folder that is off records nothing, and one with its own schedule is reminded by it', async () => {
  const home = scratchHome();
  home.configure({ schedule: ['1h'], projects: { '~/project': false, '/srv/': { schedule: ['1m', '30m'] } } });
  const off = pretendSession(home);
  await off.stop('Push it?');
  const note = await home.nudge(['note', 'Plug it in'], { env: { ...off.env, PWD: home.project } });
  expect([note.stdout, off.nudge(), home.log()]).toEqual([expect.stringContaining('not kept'), undefined, []]);

  const shop = pretendSession(home, { project: '/srv/shop' });
  await shop.stop('Commit it?');
  backdate(home, shop.id, 2);
  expect(await hear(home, 'Commit it?')).toMatch(/^\d-minute reminder/);
  expect((await home.nudge(['status'])).stdout).toMatch(/next reminder in 2\dm/);
  expect((await home.nudge(['why'])).stdout).toMatch(/reminder 1 of 2[\s\S]*Next: reminder 2 of 2/);

  const panel = await panelOf(home);
  expect(panel.state().sessions).toHaveLength(1);
  home.configure({ projects: { '/srv': false } });
  await panel.until(({ sessions }) => sessions.length === 0);
  await until(() => !shop.nudge());
  expect((await home.nudge(['status'])).stdout).toBe('No session is waiting.');
});

import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pretendSession } from '../../rig/events.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { backdate, hear } from '../daemon/listen.ts';
import { offlineSession } from '../hooks/offline.ts';

const why = async (home, ...args) => (await home.nudge(['why', ...args])).stdout;

test('it tells why it spoke, and when it will again', async () => {
  const home = scratchHome();
  home.configure({ matcher: { waiting: ['over to you'] } });
  const session = pretendSession(home);
  await session.prompt('Fix it');
  for (const command of ['ls', 'pwd', 'date']) await session.toolEnded('Bash', { command });
  await session.stop('Over to you.');
  backdate(home, session.id, 6);
  await hear(home, 'Over to you.');
  await until(() => home.log().some(({ event }) => event === 'speech'));

  const story = await why(home);
  expect(story).toMatch(/PostToolUse +the agent is at work, 3 times\n/);
  expect(story).toMatch(/Stop +waiting \(rule \S+, matched "over to you"\)\n +"Over to you\."/i);
  expect(story).toMatch(/reminder +reminder 1 of 3\n.*6-minute reminder/);
  expect(story).toMatch(/Next: reminder 2 of 3 at .*\d\d:\d\d:\d\d, in \dm, for "Over to you\."/);
});

test('it tells why it stayed quiet, for the session that was active last or one that is named', async () => {
  const { home, session } = offlineSession();
  await session.prompt('Fix it', { session_title: 'auth work' });
  await session.stop('Want me to commit this?');
  await home.nudge(['clear']);
  await home.nudge(['mute']);
  await pretendSession(home).stop('All done.');

  const latest = await why(home);
  expect(latest).toMatch(/Stop +done \(rule \S+.*\)\n\nNext: nothing, because it is not waiting on you\./);
  expect(latest).toMatch(/muted[\s\S]*daemon is not running[\s\S]*Other sessions: auth work/);
  expect(await why(home, 'AUTH')).toContain('Next: nothing, because its nudge was cleared');

  rmSync(`${home.paths.records}/${session.id}.json`);
  expect(await why(home, 'auth')).toMatch(/Want me to commit this\?[\s\S]*the session is over/);
});

test('with an empty log or an unknown session, it says so', async () => {
  const home = scratchHome();
  expect(await why(home)).toContain('No session has been heard from');
  expect(await home.nudge(['why', 'nope'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('"nope"') });
});

test('a session whose folder has since been switched off is not listed, and it says so', async () => {
  const { home } = offlineSession();
  await pretendSession(home, { project: '/srv/shop' }).stop('Commit it?');
  home.configure({ projects: { '/srv/shop': false } });

  expect((await home.nudge(['status', '--short'])).stdout).toBe('');
  expect(await why(home)).toContain('Next: nothing, because "projects" in config.json switches its folder off.');
});

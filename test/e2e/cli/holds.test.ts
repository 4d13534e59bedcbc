import { expect, test } from 'vitest';
import { pretendSession } from '../../rig/events.ts';
import { offlineSession } from '../hooks/offline.ts';

const HOUR = 3_600_000;

async function twoWaiting() {
  const { home, session } = offlineSession({ id: 'first', project: '/srv/web shop' });
  await session.stop('Commit it?');
  await pretendSession(home, { id: 'second', project: '/srv/blog' }).stop('Which theme?');
  const say = async (...args) => (await home.nudge(args)).stdout;
  return { home, say, status: async () => JSON.parse(await say('status', '--json')) };
}

test('a snooze moves the next reminder of one session or all, and "off" ends both kinds', async () => {
  const { say, status } = await twoWaiting();
  const hoursAhead = ({ waiting }) =>
    waiting.map(({ nextReminder }) => Math.round((Date.parse(nextReminder) - Date.now()) / HOUR));
  expect(await say('snooze', 'Web', 'shop', '2', 'Hours', '59m')).toMatch(/^Snoozed web shop \(first\) until /);
  expect(hoursAhead(await status())).toEqual([3, 0]);
  await say('snooze', '1h');
  expect(hoursAhead(await status())).toEqual([3, 1]);
  expect(await say('why', 'shop')).toMatch(
    /reminder 1 of 3 at .*, in 2h.*\nThis session is snoozed.*\nEvery session is/,
  );
  await say('snooze', 'OFF');
  const after = await status();
  expect([after.snoozedUntil, ...hoursAhead(after)]).toEqual([null, 0, 0]);
});

test('a snooze that makes no sense says why, and snoozes nothing', async () => {
  const { home, status } = await twoWaiting();
  for (const [args, exitCode, cause] of [
    [['20'], 2, 'with its unit'],
    [['9999h'], 2, 'nudge pause'],
    [['mall', '20m'], 1, 'no session matches "mall"'],
  ]) {
    expect(await home.nudge(['snooze', ...args])).toMatchObject({ exitCode, stderr: expect.stringContaining(cause) });
  }
  expect((await status()).waiting.map(({ snoozedUntil }) => snoozedUntil)).toEqual([null, null]);
});

test('status and why show a pause and quiet hours', async () => {
  const { home, say, status } = await twoWaiting();
  home.configure({ quiet: { hours: '00:00-24:00' } });
  await say('pause');
  expect(await status()).toMatchObject({ paused: true, quietHours: '00:00-24:00' });
  for (const command of ['status', 'why']) expect(await say(command)).toMatch(/nudge resume.*\n.*quiet hours/);
  expect(await say('resume')).toMatch(/^Resumed\.\n.*quiet hours/);
  expect((await status()).paused).toBe(false);
});

import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { pretendSession } from '../../rig/events.ts';
import { dist } from '../../rig/home.ts';
import { has } from '../../rig/needs.ts';
import { createTmux } from '../../rig/tmux.ts';
import { backdate } from '../daemon/listen.ts';
import { offlineSession } from '../hooks/offline.ts';

test('status says who waits, for what, since when and the next reminder', async () => {
  const { home, session } = offlineSession({ id: 'first' });
  home.configure({ schedule: ['3h'] });
  await session.stop('Commit it?');
  backdate(home, session.id, 60);
  const since = Number(session.files().since) * 1000;
  const dead = pretendSession(home);
  await dead.stop('Push it?');
  await dead.kill();
  await home.nudge(['mute']);

  expect(JSON.parse((await home.nudge(['status', '--json'])).stdout)).toEqual({
    daemon: { running: false, pid: null },
    alertsElsewhere: false,
    links: [],
    muted: true,
    paused: false,
    snoozedUntil: null,
    quietHours: null,
    waiting: [
      {
        session: 'first',
        name: 'project',
        title: 'project',
        host: null,
        agent: 'claude',
        project: home.project,
        kind: 'question',
        text: 'Commit it?',
        since: new Date(since).toISOString(),
        reminders: 0,
        nextReminder: new Date(since + 3 * 3_600_000).toISOString(),
        heldBecause: null,
        snoozedUntil: null,
      },
    ],
  });
  expect((await home.nudge(['status'])).stdout).toMatch(
    /^project \(first\): question, waiting 1h.*, next reminder in 1h 5\dm\n {2}Commit it\?\n.*muted.*\n.*not running/,
  );
});

test('status names a wrong setting, and its JSON stays clean', async () => {
  const { home } = offlineSession();
  home.configure({ schedule: ['5m', 'soon'] });
  const { stdout, stderr } = await home.nudge(['status', '--json']);
  expect(stderr).toContain('schedule[1]');
  expect(JSON.parse(stdout).waiting).toEqual([]);
});

test('--short is empty, or one line in which a name means nothing to tmux or a prompt', async () => {
  const { home, session } = offlineSession();
  const short = async () => (await home.nudge(['status', '--short'], { stripFinalNewline: false })).stdout;
  expect(await short()).toBe('');
  session.entitle('#(größe)%n\x1b$(日本)`<b>\u202e!');
  await session.stop('Commit it?');
  backdate(home, session.id, 60);
  await pretendSession(home).stop('Push it?');
  expect(await short()).toMatch(/^größe n 日本 b 1h( \dm)? \+1\n$/);
});

test.skipIf(!has('tmux'))('--watch follows the sessions, and gives the terminal back', async () => {
  const { home, session } = offlineSession({ id: 'first' });
  expect((await home.nudge(['status', '--watch'])).stderr).toContain('needs a terminal');
  const tmux = createTmux(home);
  onTestFinished(tmux.dispose);
  const shell = ['/bin/sh', '-c', 'trap : INT; echo before; "$@"; echo "exit $?"; read _', 'sh'];
  const pane = tmux.open([...shell, process.execPath, join(dist(), 'cli.js'), 'status', '--watch'], {
    cwd: home.project,
  });
  await expect.poll(pane.screen).toContain('No session is waiting.');
  await session.stop(`Shall I commit ${'this and that and '.repeat(8)}the rest?`);
  await expect.poll(pane.screen).toMatch(/^SESSION .* TEXT\nproject \(first\) +question .* Shall I commit.*…\n\n/);
  await session.prompt('Yes');
  await expect.poll(pane.screen).toMatch(/^No session is waiting\.\n\n/);
  pane.press('C-c');
  await expect.poll(pane.screen).toMatch(/^before\nexit 0/);
});

test('a session with two open dialogs is one session, with an entry for each', async () => {
  const { home, session } = offlineSession({ id: 'first' });
  for (const file_path of ['/etc/hosts', '/etc/fstab']) await session.permission('Read', { file_path });
  const { waiting } = JSON.parse((await home.nudge(['status', '--json'])).stdout);
  expect(waiting.map((entry) => entry.session)).toEqual(['first', 'first']);
  expect((await home.nudge(['status', '--short'])).stdout).toMatch(/^project \d+[sm]$/);
});

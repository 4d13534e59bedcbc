// Sessions that are hard to tell apart, through the built hook, daemon and commands.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { branchAt } from '../../../src/system/git.ts';
import { pretendSession } from '../../rig/events.ts';
import { has } from '../../rig/needs.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { createTmux } from '../../rig/tmux.ts';
import { backdate, hear } from './listen.ts';

async function working(home, title, options) {
  const session = pretendSession(home, options);
  await session.prompt('Go on');
  session.entitle(title);
  return session;
}

async function spokenNameOf(home, session) {
  const question = `Should I merge ${session.id}?`;
  await session.stop(question);
  backdate(home, session.id, 6);
  return /on the (.*) session/.exec(await hear(home, question))[1];
}

const whyOf = async (home, wanted) => (await home.nudge(['why', wanted])).stdout.split('\n')[0];

test('a name differs from that of a session which has never waited, and the commands take either', async () => {
  const home = scratchHome();
  home.configure();
  const billing = await working(home, 'Add retry logic to the nightly billing job', { id: 'one' });
  const search = await working(home, 'Add retry logic to the nightly search job', { id: 'two' });
  expect(await whyOf(home, 'search')).toBe('Add retry logic to the nightly search job · project (two)');

  expect(await spokenNameOf(home, billing)).toBe('Add retry logic, billing');
  expect(billing.files().name).toBe('Add retry logic to\n');
  expect((await home.nudge(['status'])).stdout).toMatch(
    /^Add retry logic to the nightly billing job · project \(one\): /,
  );
  expect((await home.nudge(['snooze', 'add', 'retry', 'logic', 'billing', '5m'])).stdout).toContain('(one) until');

  search.say('Which index?');
  expect((await home.nudge(['match', '--session', 'nightly search'])).stdout).toBe('WAIT:Which index?');
  const choices = `"nightly" matches 2 sessions. Give one's id:
  one  Add retry logic to the nightly billing job · project  "Add retry logic, billing"
  two  Add retry logic to the nightly search job · project  "Add retry logic, search"`;
  const refusal = { stderr: expect.stringContaining(choices) };
  expect(await home.nudge(['clear', 'nightly'])).toMatchObject({ exitCode: 1, ...refusal });
  expect(await home.nudge(['match', '--session', 'nightly'])).toMatchObject({ exitCode: 2, ...refusal });
});

test.skipIf(!has('git'))('worktrees of one name are told apart by their branches', async () => {
  const home = scratchHome();
  home.configure();
  const [main, linked] = ['a', 'b'].map((parent) => join(home.root, parent, 'shop'));
  const git = (...args) =>
    home.exec('git', ['-C', main, '-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args]);
  mkdirSync(join(main, 'src'), { recursive: true });
  await git('init', '-b', 'trunk');
  await git('commit', '--allow-empty', '-m', 'Begin');
  await git('worktree', 'add', '-b', 'fix/safari', linked);
  await working(home, 'Fix login', { id: 'one', project: main });
  const second = await working(home, 'Fix login', { id: 'two', project: linked });

  expect(await spokenNameOf(home, second)).toBe('Fix login, fix safari');
  expect(await whyOf(home, 'trunk')).toBe('Fix login · shop (one)');
  expect(branchAt(join(main, 'src'))).toBe('trunk');
  await git('checkout', '--detach');
  expect(branchAt(main)).toBeUndefined();
  writeFileSync(join(linked, '.git'), 'gitdir: ../gone\n');
  expect(branchAt(linked)).toBeUndefined();
});

test.skipIf(!has('tmux'))(
  'sessions in one folder are told apart by their tmux windows, and then by number',
  async () => {
    const home = scratchHome();
    home.configure();
    const tmux = createTmux(home);
    onTestFinished(tmux.dispose);
    const first = tmux.open(['cat'], { cwd: home.project });
    const paneBy = (...command) => tmux.run(...command, '-P', '-F', '#{pane_id}', 'cat').trim();
    const panes = [
      first.id,
      paneBy('new-window', '-t', `${first.session}:3`),
      paneBy('split-window', '-t', `${first.session}:3`),
    ];
    tmux.run('rename-window', '-t', first.id, 'web app');
    const sessions = [];
    for (const [index, TMUX_PANE] of panes.entries()) {
      sessions.push(
        await working(home, 'Fix login', { id: 'abc'[index], env: { TMUX: `${tmux.socket},1,0`, TMUX_PANE } }),
      );
    }

    expect(await spokenNameOf(home, sessions[0])).toBe('Fix login, web app');
    expect(await spokenNameOf(home, sessions[2])).toBe('Fix login, tmux 3, 2');
    expect(await whyOf(home, 'Fix login tmux 3 2')).toBe('Fix login · project (c)');
    expect(await whyOf(home, 'web app')).toBe('Fix login · project (a)');
    expect((await home.nudge(['status'])).stdout).toContain('Fix login · project · tmux 3, #2 (c): ');
    expect(await whyOf(home, 'Fix login · project · tmux 3, #2')).toBe('Fix login · project (c)');
    const panel = await panelOf(home);
    const qualifiers = () => panel.state().sessions.map(({ qualifier }) => qualifier);
    expect(qualifiers().sort()).toEqual(['tmux 3, #1', 'tmux 3, #2', 'web app']);
    await sessions[1].end();
    await expect.poll(() => qualifiers().sort()).toEqual(['tmux 3', 'web app']);
  },
);

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { shellQuote } from '../../../src/system/shell-quote.ts';
import { hasClaude } from '../../rig/claude/index.ts';
import { bash, text } from '../../rig/claude/turns.ts';
import { pretendSession } from '../../rig/events.ts';
import { readOr } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { installed } from './installed.ts';

const SSH = { SSH_CONNECTION: '127.0.0.1 50000 127.0.0.1 22' };

describe.skipIf(!hasClaude())('the real Claude Code over SSH', () => {
  test("has the person's terminal notify them of a dialog and a question, through tmux", async () => {
    const { home, claude } = await installed();
    const session = await claude.start({ env: SSH });
    // A second pane stands in for the person's terminal, and all that it receives is recorded.
    const received = join(home.root, 'received');
    const { run, open, command } = claude.tmux;
    run('set-option', '-g', 'allow-passthrough', 'on');
    const terminal = open([...command, 'attach', '-t', session.pane.session], { cwd: home.root, env: { TMUX: '' } });
    run('pipe-pane', '-t', terminal.id, `cat > ${shellQuote(received)}`);
    await session.until('the terminal to attach', () => terminal.screen().includes('❯'));
    const notices = () =>
      readOr(received)
        .split('\x1b]9;')
        .slice(1)
        .map((rest) => rest.split('\x07')[0])
        .filter((notice) => notice.startsWith('Fix login'));

    await session.begin([bash('touch a')], [text('Should I keep a\x07\x1b]2;b\x07 or drop it?')]);
    await session.until('the first notice', () => notices()[0]);
    await session.choose('Enter');
    await session.until('the second notice', () => notices()[1]);

    expect(notices()).toEqual([
      'Fix login redirect bug · project: Needs your permission: Claude wants to run touch a',
      expect.stringMatching(
        /^Fix login redirect bug · project: Needs your input: Should I keep a[^\p{Cc};]* or drop it\?$/u,
      ),
    ]);
  });
});

test('the hook asks for a notification only over SSH, when switched on, and once for a question', async () => {
  const home = scratchHome();
  home.configure();
  const printed = async (env) => (await pretendSession(home, { env }).stop('Deploy it?')).stdout;
  expect(await printed({})).toBe('');

  const session = pretendSession(home, { env: SSH });
  await session.prompt('Fix it');
  await session.note('Pick a region');
  expect((await session.stop('Which region?')).stdout).toContain('Needs your input: Pick a region');
  await session.taskFinished();
  expect((await session.stop('Which region?')).stdout).toBe('');

  home.configure({ alerts: { terminal: false } });
  expect(await printed(SSH)).toBe('');
});

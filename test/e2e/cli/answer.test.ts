// `nudge answer`, `reply` and `deny` in real terminals, with the built hook and daemon.
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { decisionOf, pretendSession } from '../../rig/events.ts';
import { has } from '../../rig/needs.ts';
import { panelOf } from '../../rig/panel.ts';
import { personAt } from '../../rig/person.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { leftDesk } from '../client/calls.ts';

async function desk(onTestFinished, { isAway = false } = {}) {
  const home = scratchHome({}, onTestFinished);
  home.configure();
  await home.nudge(['daemon', 'start']);
  const opened = () => home.log().filter(({ outcome }) => outcome.startsWith('open for an answer')).length;
  /** Resolves once the daemon holds what `start` starts. */
  async function held(start) {
    const before = opened();
    const process = start();
    await until(() => opened() > before);
    return { process };
  }
  const { env } = isAway ? await leftDesk(home) : {};
  const session = pretendSession(home, { id: 'one', project: '/srv/web shop', env });
  const dialog = async (command, fields = {}) => {
    const { process } = await held(() => session.holdPermission('Bash', { command }, fields));
    return { decision: () => decisionOf(process) };
  };
  return { home, session, held, dialog, person: personAt(home) };
}

const saying = (expect, exitCode, words) => ({ exitCode, output: expect.stringContaining(words) });

describe.skipIf(!has('tmux')).concurrent('answers from the command line', () => {
  test('a small popup shows all of a request before it takes an approval, and stays for the result', async ({
    expect,
    onTestFinished,
  }) => {
    const { home, dialog, person } = await desk(onTestFinished);
    const steps = Array.from({ length: 30 }, (_, step) => `echo step-${step}-end`);
    const { decision } = await dialog([...steps, 'echo \x1b]2;taken\x07'].join('\n'));
    // This server has an agent's variables, as one does that an agent once started.
    const inner = personAt({ ...home, env: { ...home.env, CLAUDE_CODE_SESSION_ID: 'one', TMUX_PANE: '%0' } });
    const { session } = inner.open(['cat']);
    inner.tmux.run('bind-key', 'A', 'display-popup', '-E', '-w', '90%', '-h', '80%', 'nudge answer');
    const screen = person.open([...inner.tmux.command, 'attach', '-t', session], { env: { TMUX: '' } });
    await screen.see('[pane-1]');
    screen.resize(50, 16);
    await screen.until('the new size', () => inner.tmux.run('list-clients').includes('50x16'));

    screen.press('C-b', 'A', 'End', '1', 'Enter');
    await screen.see('wants to use Bash');
    screen.press('1', 'Enter');
    await screen.see('Not yet');
    screen.press('Home');
    await screen.see('wants to use Bash');
    let read = screen.screen();
    const foot = () => /│ (↓ \d+ more|1-\d)/.exec(screen.screen())?.[1];
    for (let before = await until(foot); before.includes('more'); read += screen.screen()) {
      screen.press('Space');
      before = await screen.until('the next page', () => [foot()].find((each) => each !== before));
    }
    expect([...steps, '<U+001B>]2;taken<U+0007>'].filter((step) => !read.includes(step))).toEqual([]);
    screen.press('1', 'Enter');
    expect(await decision()).toEqual({ behavior: 'allow' });
    await screen.see(/Allowed: web shop[\s\S]*closes this/);
    screen.press('Enter');
    await screen.until('the popup to close', () => !screen.screen().includes('Allowed'));
    screen.press('C-b', 'A');
    await screen.see(/Nothing is waiting[\s\S]*closes this/);
  });

  test('typing ahead, Ctrl-C and Esc decide nothing, and words outlast their prompt', async ({
    expect,
    onTestFinished,
  }) => {
    const { home, session, dialog, person } = await desk(onTestFinished);
    await dialog('git push');
    for (const key of ['C-c', 'Escape']) {
      const screen = person.start(['answer']);
      screen.press('1', 'Enter');
      await screen.select('Deny');
      screen.type('not yet');
      await screen.see('not yet');
      screen.press(key);
      expect(await screen.ended()).toEqual(saying(expect, 130, 'You had typed:\nnot yet'));
    }
    const [typing, reading, leaving] = [['web', 'shop'], [], []].map((words) => person.start(['answer', ...words]));
    await Promise.all([typing.select('Deny'), reading.select('Allow')]);
    await leaving.select('Deny');
    leaving.type('ask first');
    typing.type('use the');
    await Promise.all([typing.see('use the'), leaving.see('ask first')]);
    await session.toolEnded('Bash', { command: 'git push' });
    expect(await reading.ended()).toEqual(saying(expect, 1, 'nothing was sent'));
    await typing.see('ended elsewhere');
    typing.type(' fork');
    typing.press('Enter');
    expect(await typing.ended()).toEqual(saying(expect, 1, 'You had typed:\nuse the fork'));
    await leaving.see('ended elsewhere');
    leaving.press('Escape');
    await leaving.ended();
    expect(home.log().filter(({ outcome }) => outcome.startsWith('from outside'))).toEqual([]);
    const { kept } = (await panelOf(home)).state();
    expect(kept.map(({ text }) => text)).toEqual(['use the fork', 'ask first']);
  });

  test('a frozen daemon is sent nothing, and Esc still leaves', async ({ expect, onTestFinished }) => {
    const { home, dialog, person } = await desk(onTestFinished);
    await dialog('git push');
    const screen = person.start(['answer']);
    await screen.select('Deny');
    screen.type('not yet');
    const { pid } = JSON.parse((await home.nudge(['daemon', 'status', '--json'])).stdout);
    process.kill(pid, 'SIGSTOP');
    try {
      await screen.see('does not answer');
      screen.press('Enter', 'Escape');
      expect(await screen.ended()).toEqual(saying(expect, 130, 'You had typed:\nnot yet'));
    } finally {
      process.kill(pid, 'SIGCONT');
    }
  });

  test('a plan that changes is shown afresh, with the feedback that was typed', async ({ expect, onTestFinished }) => {
    const { home, session, held, person } = await desk(onTestFinished);
    const [plan, planFilePath] = ['Copy the cache', join(home.root, 'plan.md')];
    writeFileSync(planFilePath, plan);
    const hook = await held(() => session.holdPermission('ExitPlanMode', { plan, planFilePath }));
    const screen = person.start(['answer']);
    await screen.select('Send it back');
    screen.type('Back it');
    await screen.see('Back it');
    writeFileSync(planFilePath, 'Delete the cache');
    await screen.see(/Delete the cache[\s\S]*has changed/);
    screen.type(' up\r');
    expect(await decisionOf(hook.process)).toEqual({
      behavior: 'deny',
      message: expect.stringContaining('Back it up'),
    });
  });

  test('Tab passes a prompt by, and an ask takes a pasted text whole, or is dismissed', async ({
    expect,
    onTestFinished,
  }) => {
    const { home, session, held, dialog, person } = await desk(onTestFinished);
    await dialog('git push');
    const first = await held(() => home.nudge(['ask', 'Which region?']));
    const screen = person.start(['answer']);
    await screen.see('git push');
    screen.press('Tab');
    await screen.see('Which region?');
    person.tmux.run('set-buffer', 'Oslo\n  or Malmö', ';', 'paste-buffer', '-p', '-t', screen.id);
    await screen.see('or Malmö');
    screen.press('Enter');
    expect(await screen.ended()).toEqual(saying(expect, 0, '1 more prompt'));
    expect((await first.process).stdout).toBe('Oslo\n  or Malmö');

    await session.end();
    const second = await held(() => home.nudge(['ask', 'Which size?']));
    const again = person.start(['answer']);
    await again.see('Which size?');
    again.press('Down', 'Enter');
    expect((await second.process).exitCode).toBe(130);
  });

  test.skipIf(!has('Xvfb'))(
    'reply and deny send what follows the session, and exit 0 only once it has arrived',
    async ({ expect, onTestFinished }) => {
      const { home, session, held, dialog, person } = await desk(onTestFinished, { isAway: true });
      const outside = pretendSession(home, { id: 'two', project: '/srv/old shop' });
      // No session has a desktop yet, so the person is not known to be away, and this Stop is not held.
      await outside.stop('Which theme?');
      await session.start();
      expect(await person.nudge('reply', 'one', 'yes')).toEqual(saying(expect, 1, 'has asked nothing'));
      expect(await person.nudge('reply', 'two', 'dark')).toEqual(saying(expect, 1, 'not sent'));
      await outside.prompt('Dark');
      const stop = await held(() => outside.holdStop('Which font?'));
      expect(await person.nudge('reply', 'two', 'Serif')).toEqual(saying(expect, 0, 'by a hook'));
      expect((await stop.process).stdout).toContain('Serif');
      expect(await person.nudge('deny', 'shop')).toEqual({
        exitCode: 2,
        output: expect.stringMatching(/(\n +(one|two) .*){2}/),
      });

      const ask = await held(() => home.nudge(['ask', 'Which flag?'], { env: session.env }));
      expect(await person.nudge('reply', 'web', '--help')).toEqual(saying(expect, 0, 'Usage'));
      expect(await person.nudge('reply', 'web', ' ')).toEqual(saying(expect, 2, 'empty'));
      expect(await person.nudge('reply', 'web', '--force', 'or', '-f')).toEqual(saying(expect, 0, 'Delivered'));
      expect((await ask.process).stdout).toBe('--force or -f');

      const dialogs = [await dialog('git push'), await dialog('git tag v1', { tool_use_id: 'b', agent_id: 'sub' })];
      expect(await person.nudge('reply', 'one', 'yes')).toEqual(saying(expect, 1, 'takes no reply'));
      expect(await person.nudge('deny', 'one')).toEqual(saying(expect, 2, '2 dialogs'));
      expect(await person.nudge('deny', '--all', 'one', 'not', 'today')).toEqual(saying(expect, 0, 'Denied'));
      for (const { decision } of dialogs)
        expect(await decision()).toMatchObject({ behavior: 'deny', message: expect.stringContaining('not today') });
    },
  );

  test("none works in an agent's shell, with or without its variables", async ({ expect, onTestFinished }) => {
    const { home, session, dialog, person } = await desk(onTestFinished);
    await dialog('git push');
    const refusal = saying(expect, 1, 'only a person');
    for (const args of [['answer'], ['reply', 'one', 'yes'], ['deny', 'one']])
      expect(await person.start(args, { env: session.env }).ended()).toEqual(refusal);
    symlinkSync('/bin/bash', join(home.root, 'codex'));
    const below = person.open([join(home.root, 'codex'), '-c', 'nudge deny one; echo "[exit $?]"; read']);
    expect(await below.ended()).toEqual(refusal);
    const piped = person.open(['/bin/sh', '-c', 'echo 1 | nudge answer; echo "[exit $?]"; exec cat']);
    expect(await piped.ended()).toEqual(saying(expect, 2, 'needs a terminal'));
    expect(session.nudge()).toContain('git push');
  });
});

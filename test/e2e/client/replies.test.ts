import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeInput } from '../../../src/agents/claude/input.ts';
import { newSession } from '../../../src/core/session.ts';
import { hasBrowser, openPage } from '../../rig/browser.ts';
import { hasClaude } from '../../rig/claude/index.ts';
import { bash, text, tool } from '../../rig/claude/turns.ts';
import { has } from '../../rig/needs.ts';
import { leftDesk } from './calls.ts';
import { installed } from './installed.ts';

const QUESTION = 'Want me to commit this?';

/** The paste route alone, without the daemon's queue in front of it. */
function pasteInto({ pane, id }, { home, claude }) {
  const env = { TMUX: `${claude.tmux.socket},1,0`, TMUX_PANE: pane.id };
  const origin = { agent: 'claude', env, process: pane.process, profile: join(home.home, '.claude') };
  return (words) => claudeInput.send({ ...newSession(id()), origin }, words, home.env);
}

async function openPanel(home) {
  const page = await openPage((await home.nudge(['panel', '--url'])).stdout);
  const send = async (words) => {
    await page.getByRole('textbox', { name: 'Reply' }).fill(words);
    await page.getByRole('button', { name: 'Send' }).click();
  };
  return { page, send };
}

describe.skipIf(!hasClaude() || !hasBrowser() || !has('Xvfb'))('a reply to the real Claude Code', () => {
  test('is pasted as words, whole, and never into a shell prompt, a dialog or a subagent', async () => {
    const { home, claude } = await installed();
    const session = await claude.start();
    const { pane, model } = session;
    const reply = pasteInto(session, { home, claude });
    const arrives = async (words, heard = words) => {
      const stops = session.events('Stop').length;
      model.script([text(QUESTION)]);
      await reply(words);
      await session.logged('Stop', stops + 1);
      expect(model.heard()).toContain(JSON.stringify(heard).slice(1, -1));
    };
    await session.begin([text(QUESTION)]);
    await session.stopped();

    await arrives('!touch ran', 'Reply: !touch ran');
    await arrives('/clear', 'Reply: /clear');
    await arrives('# one\r\n& two\\', '# one\n& two\\');
    await arrives('in\u200bvisible ink', 'invisible ink');
    await arrives(Array.from({ length: 300 }, (_, line) => `Line ${line} of a long reply.`).join('\n'));

    pane.type('!');
    await session.see('for shell mode');
    await expect(reply('touch ran')).rejects.toThrow('shell mode');
    pane.press('BSpace');
    await session.see('for shortcuts');

    const task = { description: 'Survey', prompt: 'Survey the code', run_in_background: true };
    model.subagent(task.prompt);
    const stops = session.events('Stop').length;
    await session.send('Have it surveyed', [tool('Agent', task)], [text(QUESTION)]);
    await session.logged('Stop', stops + 1);
    await arrives('Yes, while that runs');

    for (const [key, shown] of [
      ['Down', /^❯ . main/m],
      ['Down', /^❯ . general-purpose/m],
      ['Enter', /◯ main/],
    ]) {
      pane.press(key);
      await session.see(shown);
    }
    await expect(reply('Yes')).rejects.toThrow('a subagent');
  });

  test('goes from the page into its pane, but not onto a draft, and is kept meanwhile', async () => {
    const { home, claude } = await installed();
    const [session, { page, send }] = await Promise.all([claude.start(), openPanel(home)]);
    await session.begin([text(QUESTION)]);
    await session.stopped();
    await page.getByText('pasted into its tmux pane').waitFor();
    session.pane.type('half');
    await session.until('the draft', () => session.draft() === 'half');

    await send('Yes, commit it');

    await page.getByRole('alert').getByText('holds a draft').waitFor();
    await page.reload();
    const kept = page.getByRole('region', { name: 'Not sent' });
    await kept.getByText('holds a draft').waitFor();
    expect(await kept.innerText()).toContain('Yes, commit it');
    expect(session.draft()).toBe('half');

    session.pane.press('C-u');
    await session.until('an empty box', () => session.draft() === '');
    session.model.script([bash('touch approved')]);
    await page.getByRole('button', { name: 'Use again' }).click();
    await page.getByRole('button', { name: 'Send' }).click();
    await session.dialog();
    expect(session.model.heard().match(/Yes, commit it/g)).toHaveLength(1);
    await kept.waitFor({ state: 'hidden' });

    await expect(pasteInto(session, { home, claude })('1')).rejects.toThrow('a dialog');
    expect(session.registry().status).toBe('waiting');
  });

  test('goes through a held Stop, which holds only while the person is known to be elsewhere', async () => {
    const { home, claude } = await installed();
    const { idleFor, env: onDesktop } = await leftDesk(home);
    const env = { ...onDesktop, TMUX: '', TMUX_PANE: '' };
    const [session, { page, send }] = await Promise.all([claude.start({ env }), openPanel(home)]);
    const holds = () =>
      session.events('prompt').filter(({ outcome }) => outcome === 'open for an answer: message').length;
    let asked = 0;
    const question = () => [text(`Want me to commit part ${++asked}?`)];
    const held = async (start = () => session.send('Go on', question())) => {
      const before = holds();
      await start();
      await session.until('the Stop to be held', () => holds() > before);
    };
    /** The daemon reuses a reading of the idle time for a moment, so turns are taken until one is held. */
    const leave = async () => {
      idleFor(600_000);
      for (const before = holds(); holds() === before; ) {
        const stops = session.events('Stop').length;
        await session.send('Go on', question());
        await session.logged('Stop', stops + 1);
        await session.until('a hold or the end', () => holds() > before || session.registry().status === 'idle');
      }
    };

    idleFor('unreadable');
    await session.begin(question());
    await session.stopped();
    await page.getByText('A reply cannot reach this session').waitFor();
    expect(await page.getByRole('textbox', { name: 'Reply' }).count()).toBe(0);
    expect(await page.getByRole('button', { name: 'Jump', exact: true }).first().isVisible()).toBe(true);
    expect(holds()).toBe(0);

    await leave();
    // Each question so far was answered in the terminal, and left a notice.
    await expect
      .poll(async () => {
        await page
          .getByRole('button', { name: 'Show the next prompt' })
          .click({ timeout: 200 })
          .catch(() => {});
        return page.getByText('passed on by a hook').isVisible();
      })
      .toBe(true);
    session.model.script(question());
    await held(() => send('Yes, all of it'));
    expect(session.model.heard()).toMatch(/typed this reply in the voice-nudge panel.*Yes, all of it/);

    // A typed prompt would queue behind the hook, and never reach the model.
    await held(() => session.send('Typed at the terminal', question()));
    expect(session.model.heard()).toContain('Typed at the terminal');

    idleFor(0);
    await session.status('idle');

    await leave();
    const frozen = home.daemonPid();
    process.kill(frozen, 'SIGSTOP');
    await session.status('idle');
    process.kill(frozen, 'SIGCONT');

    await held();
    await home.nudge(['daemon', 'stop']);
    await session.status('idle');

    await home.nudge(['daemon', 'start']);
    await home.nudge(['panel', '--url']);
    const before = holds();
    const cron = { cron: '0 0 1 7 *', prompt: 'Check the build' };
    await session.converse('Check it later', [tool('CronCreate', cron)], question());
    const [, cronId] = /job ([0-9a-f]{8})/.exec(session.model.heard());
    await held(() => session.send('Never mind', [tool('CronDelete', { id: cronId })], question()));
    const job = claude.heldCommand();
    await session.send('Start the job', [bash(job.command, { run_in_background: true })], question());
    await session.choose('1');
    await session.status('shell');
    expect(holds()).toBe(before + 1);
  });
});

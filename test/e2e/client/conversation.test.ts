import { describe, expect, test } from 'vitest';
import { isRunning } from '../../../src/system/process.ts';
import { hasBrowser, openPage } from '../../rig/browser.ts';
import { hasClaude } from '../../rig/claude/index.ts';
import { bash, pause, text } from '../../rig/claude/turns.ts';
import { installed, reminder } from './installed.ts';

describe.skipIf(!hasClaude() || !hasBrowser())('the real Claude Code in the session view', () => {
  test('thinks, uses a tool, idles, takes a reply and a name, and ends', async () => {
    const { home, claude, hear, filesOf } = await installed();
    const session = await claude.start();
    const [thought, command] = [pause(), claude.heldCommand()];
    await session.begin([thought, text('Let me **look**.'), bash(command.command)], [text('All done.')]);
    const page = await openPage((await home.nudge(['panel', '--url'])).stdout);
    const button = (name) => page.getByRole('button', { name, exact: true });
    const view = page.getByRole('region', { name: 'Conversation' });
    const see = (words) => view.getByText(words).first().waitFor();
    const reply = page.getByRole('textbox', { name: 'Reply' });
    await page.locator('.pick').click();
    await see('Thinking');

    thought.release();
    await see('wants to use Bash');
    await session.choose('Enter');
    await see('Using Bash');
    await see('Let me look.');
    await reply.fill('Now the docs\nand the tests');
    await see('It is working');
    command.release();
    await see('Finished');
    await see('All done.');

    session.model.script([text('Want me to commit this?')]);
    await button('Send').click();
    await see('Want me to commit this?');
    await see('Waiting');
    expect(await reply.inputValue()).toBe('');
    expect((await view.locator('.said').allTextContents()).filter(Boolean)).toEqual([
      expect.stringMatching(/^You: /),
      'Agent: Let me look.',
      `Tool: Bash ${command.command}`,
      'Agent: All done.',
      'You: Now the docs\nand the tests',
      'Agent: Want me to commit this?',
    ]);

    await button('Rename').click();
    await page.keyboard.type('Login work\n');
    await see('Login work');
    expect(await hear()).toEqual([reminder('Want me to commit this?', 'Login work')]);

    const [id, client] = [session.id(), session.pane.process];
    await button('End…').click();
    await button('End session').click();
    await view.getByText('Ended', { exact: true }).waitFor();
    await expect.poll(() => [isRunning(client), filesOf(id)]).toEqual([false, []]);
  });
});

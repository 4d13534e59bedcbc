// The rig's own promises, which the other tests lean on. voice-nudge is not installed here.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isRunning } from '../../../src/system/process.ts';
import { claudeIn, hasClaude } from '../../rig/claude/index.ts';
import { bash, pause, refusal, text, tool } from '../../rig/claude/turns.ts';
import { scratchHome } from '../../rig/scratch.ts';

describe.skipIf(!hasClaude())('the Claude Code rig', () => {
  test('holds a turn open, scripts a subagent apart from its parent, and fails a request', async () => {
    const home = scratchHome();
    const session = await claudeIn(home).start({ cwd: join(home.home, 'another project') });
    const thinking = pause();
    const review = tool('Agent', { description: 'Review', prompt: 'Review the diff', run_in_background: true });
    const reviewer = session.model.subagent('Review the diff');

    await session.begin([text('Starting a review.'), thinking, review], [text('The reviewer is at work.')]);
    await session.until('the pause', () => thinking.reached);
    expect(reviewer.requests).toEqual([]);
    thinking.release();
    await session.see('The reviewer is at work.');

    reviewer.script([text('The diff is sound.')]);
    await session.until('the result to reach the parent', () => session.model.heard().includes('The diff is sound.'));
    session.model.script(refusal(400, 'invalid_request_error', 'Scripted refusal'));
    await session.see('Scripted refusal');
  });

  test('ends the client and a command that it is running', async () => {
    const home = scratchHome();
    const claude = claudeIn(home);
    const job = claude.heldCommand();
    const session = await claude.start();
    await session.begin([bash(job.command)]);
    await session.choose('Enter');
    await session.until('the command to start', job.started);
    const commands = async () => (await home.exec('ps', ['-A', '-ww', '-o', 'args='])).stdout;
    expect(await commands()).toContain(job.command);

    await claude.tmux.dispose();

    expect(isRunning(session.pane.process)).toBe(false);
    expect(await commands()).not.toContain(job.command);
  });
});

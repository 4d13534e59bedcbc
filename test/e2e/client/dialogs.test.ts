import { describe, expect, test } from 'vitest';
import { hasClaude } from '../../rig/claude/index.ts';
import { bash, multipleChoice, text } from '../../rig/claude/turns.ts';
import { panelOf } from '../../rig/panel.ts';
import { killDaemon, revivedFrom } from '../daemon/listen.ts';
import { installed } from './installed.ts';

async function atDialog(turnFor) {
  const nudge = await installed();
  const job = nudge.claude.heldCommand();
  const session = await nudge.claude.start();
  await session.begin(turnFor(job), [text('That is done.')]);
  await session.dialog();
  await session.until('the wait to be written', () => nudge.isPending(session.id()));
  return { ...nudge, session, job };
}

describe.skipIf(!hasClaude())('a dialog of the real Claude Code', () => {
  test('that asks for permission earns a reminder, without the whole command', async () => {
    const { hear } = await atDialog(() => [bash('git push origin secret-branch')]);

    const lines = await hear();

    expect(lines).toEqual([expect.stringMatching(/on the Fix login redirect bug session\. .*wants to run git push/)]);
    expect(lines[0]).not.toContain('secret-branch');
  });

  test('that was approved is silent while the command still runs, and cleared when it ends', async () => {
    const { session, job, hear, spoken, isPending } = await atDialog(({ command }) => [bash(command)]);
    await session.choose('Enter');
    await session.until('the command to start', job.started);

    expect(await hear()).toEqual([]);

    job.release();
    await session.stopped();
    expect(isPending(session.id())).toBe(false);
    expect(spoken()).toEqual([]);
  });

  test('outlives a killed daemon: it is still spoken, and answered through the next one', async () => {
    const { home, session, job, hear } = await atDialog(({ command }) => [bash(command)]);
    await (await panelOf(home)).prompt();
    await revivedFrom(home, await killDaemon(home));
    expect(await hear()).toEqual([expect.stringContaining('wants to run')]);

    const panel = await panelOf(home);
    expect(await panel.answer(await panel.prompt(), { type: 'allow', scope: 'once' })).toBeUndefined();
    await session.until('the command to start', job.started);
    job.release();
  });

  test('that was dismissed with Esc is silent', async () => {
    const { session, job, hear } = await atDialog(({ command }) => [bash(command)]);
    await session.choose('Escape');
    await session.status('idle');

    expect(await hear()).toEqual([]);
    expect(job.started()).toBe(false);
  });

  test('that offers a choice is spoken with its options, and cleared by the answer', async () => {
    const question = multipleChoice('Which database should I use?', ['Postgres', 'SQLite']);
    const nudge = await installed();
    const session = await nudge.claude.start();
    await session.begin([question]);
    await session.dialog();
    await session.until('the wait to be written', () => nudge.isPending(session.id()));

    expect(await nudge.hear()).toEqual([expect.stringMatching(/Which database should I use\?.*Postgres.*SQLite/)]);

    // The model has no further turn, so no Stop can do the clearing.
    await session.choose('Enter');
    await session.logged('PostToolUse');
    expect(nudge.isPending(session.id())).toBe(false);
  });
});
